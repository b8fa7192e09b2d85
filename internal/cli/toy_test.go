package cli

import (
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reclaim-figures/reclaim/internal/driver"
	"github.com/reclaim-figures/reclaim/internal/driver/drivertest"
	"github.com/reclaim-figures/reclaim/internal/render/doc"
	"github.com/reclaim-figures/reclaim/internal/store"
)

// TestMain puts this binary on PATH as toy, the command of a suite of two tiny experiments. While
// KILL_AT is N, it is killed before the Nth change that it makes to a folder.
func TestMain(m *testing.M) {
	doc.EmbedFonts = false
	driver.Build = func() (string, error) { return "test", nil } // hashing would be most of a command's time
	testscript.Main(m, map[string]func(){"toy": func() {
		left, _ := strconv.Atoi(os.Getenv("KILL_AT"))
		store.BeforeChange = func() {
			left--
			if left == 0 {
				self, _ := os.FindProcess(os.Getpid())
				_ = self.Kill()
				time.Sleep(time.Minute)
			}
		}
		program := Program{Suite: drivertest.ToySuite()}
		program.Main()
	}})
}
