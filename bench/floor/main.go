// Command floor only walks a folder and stats its files, which any tool that
// must notice an edit has to do. The benchmark measures the hooks against it.
package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

func main() {
	var bytes int64
	err := filepath.WalkDir(os.Args[1], func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			bytes += info.Size()
		}
		return err
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, "floor:", err)
		os.Exit(1)
	}
	fmt.Println(bytes)
}
