package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/experiments"
	"github.com/reclaim-figures/reclaim/internal/driver"
	"github.com/reclaim-figures/reclaim/internal/render/doc"
	"github.com/reclaim-figures/reclaim/internal/tooltest"
)

// TestMain puts this binary on PATH as figures, and as figures-faulty, which has an experiment
// that panics while FAULT is set.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"figures": cheapMain,
		"figures-faulty": func() {
			experiments.Suite.Experiments = append(experiments.Suite.Experiments, faulty)
			cheapMain()
		},
	})
}

// cheapMain is main without three costs that hundreds of commands would each pay: hashing the
// executable, large PNGs, and the page's fonts. The tests that build a program of their own pay them all.
func cheapMain() {
	driver.Build = func() (string, error) { return "test", nil }
	experiments.Suite.Style = "dpi = 36\n" + experiments.Suite.Style
	doc.EmbedFonts = false
	main()
}

var faulty = claim.Define(claim.About{ID: "faulty", Title: "Faulty"}, "", runFaulty)

func runFaulty(run *claim.Run, _ struct{}) (claim.Result, error) {
	_, err := claim.Map(run, "fault", []string{os.Getenv("FAULT")}, func(_ int, fault string) bool {
		if fault != "" {
			panic(fault)
		}
		return true
	})
	return claim.Result{}, err
}

func TestScripts(t *testing.T) {
	t.Parallel()
	small := smallSettings(t)
	checkout, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	inherited := append(goEnvironment(t), pathToPython(t))
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SMALL", small)
			env.Setenv("CHECKOUT", checkout)
			env.Setenv("NEWLINE", "\n")
			env.Vars = append(env.Vars, inherited...)
			return nil
		},
		// [lacks:PROGRAM ARGUMENT...] holds if the program is missing, or fails with those arguments.
		Condition: func(condition string) (bool, error) {
			command, known := strings.CutPrefix(condition, "lacks:")
			if !known {
				return false, errors.New("unknown condition")
			}
			words := strings.Fields(command)
			return !tooltest.Required() && tooltest.Check(words[0], words[1:]...) != nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// status N COMMAND... requires an exit status.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.Itoa(exitStatus(ts.Exec(args[1], args[2:]...))); got != args[0] {
					ts.Fatalf("the exit status is %s, not %s", got, args[0])
				}
			},
			// same A B requires two folders to differ only in run.json, hidden files and published runs.
			"same": func(ts *testscript.TestScript, negated bool, args []string) {
				if err := sameFolders(ts.MkAbs(args[0]), ts.MkAbs(args[1])); (err == nil) == negated {
					ts.Fatalf("the comparison gave: %v", err)
				}
			},
			// released DIR copies that folder of testdata, which a release wrote, to the current one.
			"released": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.MkAbs(args[0]), os.DirFS(filepath.Join("testdata", args[0]))))
			},
			// merge DIR... gives each folder the files of the others.
			"merge": func(ts *testscript.TestScript, _ bool, dirs []string) {
				for _, from := range dirs {
					for _, to := range dirs {
						ts.Check(copyFiles(ts.MkAbs(from), ts.MkAbs(to)))
					}
				}
			},
			// replace FILE PATTERN TEXT replaces every match, of which there must be one.
			"replace": func(ts *testscript.TestScript, _ bool, args []string) {
				text, pattern := ts.ReadFile(args[0]), regexp.MustCompile(args[1])
				if !pattern.MatchString(text) {
					ts.Fatalf("%s has no %s", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(pattern.ReplaceAllString(text, args[2])), 0o600))
			},
			// digit FILE MARK changes the first digit after MARK.
			"digit": func(ts *testscript.TestScript, _ bool, args []string) {
				text := []byte(ts.ReadFile(args[0]))
				at := bytes.Index(text, []byte(args[1])) + len(args[1])
				at += bytes.IndexAny(text[at:], "12345678")
				text[at]++
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), text, 0o600))
			},
		},
	})
}

// goEnvironment lets a script build Go code from the caches that this test was built from.
func goEnvironment(t *testing.T) []string {
	t.Helper()
	names := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOTOOLCHAIN"}
	values, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	variables := []string{tooltest.GoFlags, "CGO_ENABLED=0", "GOSUMDB=off"}
	for i, value := range strings.Split(strings.TrimSpace(string(values)), "\n") {
		variables = append(variables, names[i]+"="+value)
	}
	return variables
}

// pathToPython returns a PATH variable on which python3 is that of an empty virtual environment. A version
// manager's wrapper, and the start-up hooks of installed packages, take longer than most of our example runs do.
func pathToPython(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	_ = exec.Command("python3", "-m", "venv", "--without-pip", dir).Run() // or the usual python3 serves
	return "PATH=" + filepath.Join(dir, "bin") + string(os.PathListSeparator) + os.Getenv("PATH")
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// smallSettings writes a settings file that makes every experiment take milliseconds, and draws
// cheaply.
func smallSettings(t *testing.T) string {
	t.Helper()
	text := []byte("profile = 'quick'\nstyle.dpi = 36\n")
	files, _ := filepath.Glob("../experiments/*/testdata/small.toml")
	for _, file := range files {
		part, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		text = append(text, part...)
	}
	path := filepath.Join(t.TempDir(), "small.toml")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func sameFolders(a, b string) error {
	for _, pair := range [][2]string{{a, b}, {b, a}} {
		err := fs.WalkDir(os.DirFS(pair[0]), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || name == "run.json" || name[0] == '.' || name[0] == '_' {
				return err
			}
			left, leftErr := os.ReadFile(filepath.Join(pair[0], name))
			right, rightErr := os.ReadFile(filepath.Join(pair[1], name))
			if !bytes.Equal(left, right) || leftErr != nil || rightErr != nil {
				return errors.New(name + " differs")
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// copyFiles is os.CopyFS that overwrites, and leaves out the folders named.
func copyFiles(from, to string, except ...string) error {
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains(except, name) && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(to, name), 0o700)
		}
		data, err := os.ReadFile(filepath.Join(from, name))
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(to, name), data, 0o600)
	})
}
