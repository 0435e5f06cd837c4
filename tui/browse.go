package tui

import "context"

type Options struct {
	Dir, Root, Theme, Query string
	Pick                    bool
}

func Run(ctx context.Context, o Options) (string, error) { return "", nil }
