package main

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/reclaim-figures/reclaim/internal/tooltest"
)

var fullSize = flag.Bool("full-size", false, "run the manual's commands at the quick profile, not at tiny settings")

// shims keep the manual's commands short. Runs of the two built-in papers are quick, share a cache,
// and get the settings in $SMALL, if it is set. The make targets that take minutes, need a network
// or would run this test again are only looked up. A new module gets this checkout, and no newer release.
const shims = `
set -euo pipefail
PATH=$CLUSTER:$PATH
figures() {
	if [[ $1 == run && ! -e reclaim.toml ]]; then
		if [[ $* != *--profile* ]]; then set -- "$@" --profile quick; fi
		if [[ $* != *cache* ]]; then set -- "$@" --cache "$CACHE"; fi
		if [[ $* != *--config* && $SMALL ]]; then set -- "$@" --config "$SMALL"; fi
	fi
	command figures "$@"
}
git() {
	command git -c user.name=reader -c user.email=reader@example.org -c commit.gpgsign=false -c core.compression=0 "$@"
}
make() {
	case $1 in
	figures | build | help) command make PROFILE=quick CONFIG="$SMALL" "$@" ;;
	*) command make --dry-run "$@" ;;
	esac
}
go() {
	if [[ $* != "mod tidy" ]]; then command go "$@"; else command go work init . "$CHECKOUT"; fi
}
pdflatex() {
	if [[ -n ${RECLAIM_REQUIRE_TOOLS-} ]] || type -P pdflatex; then command pdflatex "$@"; fi
}
`

// srun stands in for Slurm's, and runs the command that follows its options.
const srun = `#!/bin/sh
while [ "${1#--}" != "$1" ]; do shift; done
exec "$@"
`

var (
	fenced    = regexp.MustCompile("(?ms)(?:(Put this in|Add this to)\\s+`([^`]+)`:\\s+)?^```(\\w+)\n(.*?)^```$")
	paperFile = regexp.MustCompile(`(?m)^(command|logs) =`)
	// usesCheckout matches a block that builds the repository's code, or reads one of its files.
	usesCheckout = regexp.MustCompile(`(?m)^(make|go) |testdata/`)
)

// The test follows each page as a reader would, in a copy of the repository if the page needs one: it
// runs the sh blocks, writes the blocks that follow "Put this in FILE:" or "Add this to FILE:", looks
// for the console blocks in the last output, and gives the toml blocks to --paper or --config.
//
// It does not run beside TestScripts. Both compile the project for arm64, and the second finds it in Go's cache.
func TestTheManualWorks(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the program again")
	}
	tooltest.Need(t, "bash")
	tooltest.Need(t, "make", "--version") // only GNU make has the option
	pages, _ := filepath.Glob("../docs/*.md")
	cluster := t.TempDir()
	if err := os.WriteFile(filepath.Join(cluster, "srun"), []byte(srun), 0o700); err != nil {
		t.Fatal(err)
	}
	environment := []string{"CACHE=" + t.TempDir(), "SMALL=" + smallSettings(t), "CLUSTER=" + cluster, pathToPython(t)}
	if *fullSize {
		environment = append(environment, "SMALL=")
	}
	for _, page := range append(pages, "../README.md", "../CONTRIBUTING.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			if bytes.Contains(text, []byte("python3 ")) || bytes.Contains(text, []byte("figures init")) {
				tooltest.Need(t, "python3", "--version")
			}
			if bytes.Contains(text, []byte("\ngit init")) {
				tooltest.Need(t, "git", "--version")
			}
			follow(t, string(text), environment)
		})
	}
}

func follow(t *testing.T, page string, environment []string) {
	blocks := fenced.FindAllStringSubmatch(page, -1)
	if !slices.ContainsFunc(blocks, func(block []string) bool { return block[3] == "sh" || block[3] == "toml" }) {
		return
	}
	checkout := t.TempDir()
	if slices.ContainsFunc(blocks, func(block []string) bool { return usesCheckout.MatchString(block[4]) }) {
		if err := copyFiles("..", checkout, ".git", "bin", "data", "dist", "output"); err != nil {
			t.Fatal(err)
		}
	}
	shell := func(script, input string) string {
		// A block starts in the folder where the last one ended.
		command := exec.Command("bash", "-c", shims+`cd "$(cat .here 2>/dev/null || pwd)"`+"\n"+script+
			"\n"+`pwd > "$CHECKOUT/.here"`)
		command.Dir = checkout
		command.Stdin = strings.NewReader(input)
		// A make that runs this test must not pass its variables on.
		command.Env = append(slices.Concat(os.Environ(), environment), "CHECKOUT="+checkout, "MAKEFLAGS=",
			tooltest.GoFlags, tooltest.UnwrappedLog)
		output, err := command.CombinedOutput()
		if part := tooltest.MissingFromTeX(string(output), page); err != nil && part != "" {
			tooltest.Missing(t, part)
		}
		if err != nil {
			t.Fatalf("%v in:\n%s\n%s\n%s", err, script, input, output)
		}
		return string(output)
	}
	var output string
	for _, block := range blocks {
		switch verb, file, language, body := block[1], block[2], block[3], block[4]; {
		case verb == "Put this in":
			shell("cat > "+file, body)
		case verb == "Add this to":
			shell("cat >> "+file, "\n"+body)
		case language == "sh":
			output = shell(body, "")
		case language == "console" && !strings.Contains(output, strings.TrimSuffix(body, "\n")):
			t.Errorf("the output lacks:\n%s\nIt was:\n%s", body, output)
		case language == "toml" && paperFile.MatchString(body):
			shell("cat > shown.toml && figures config --paper shown.toml", body)
		case language == "toml":
			shell("cat > shown.toml && figures config --config shown.toml", body)
		}
	}
}
