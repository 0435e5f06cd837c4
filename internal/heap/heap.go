// Package heap puts off the first garbage collection. Most commands end before
// they have used 32 MB, so collecting at the runtime's usual 4 MB, which our
// libraries' start-up alone exceeds, only costs a hook time.
//
// It is imported for that effect. Packages start in the order of their paths,
// so this one comes before those libraries.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
)

func init() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(800)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
