//go:build unix

package process

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// A signal to a group fails only if none of it is left.

func askGroupToEnd(group int) { _ = syscall.Kill(-group, syscall.SIGTERM) }

func killGroup(group int) { _ = syscall.Kill(-group, syscall.SIGKILL) }

// hasMembers reports whether any process of a group still runs. In a container whose first process reaps no
// orphans, the dead stay in their group, so Linux is asked which they are.
func hasMembers(group int) bool {
	if syscall.Kill(-group, 0) != nil {
		return false
	}
	pids := allProcesses()
	return pids == nil || slices.ContainsFunc(pids, func(pid int) bool {
		state, itsGroup := readStat(pid)
		return itsGroup == strconv.Itoa(group) && state != zombie
	})
}

// allProcesses returns the ids of the processes that /proc lists.
func allProcesses() []int {
	var pids []int
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

func readProcessFile(pid int, name string) []byte {
	text, _ := os.ReadFile(filepath.Join("/proc", strconv.Itoa(pid), name)) // it may have ended
	return text
}

const zombie = "Z"

// readStat reads the third and fifth fields of /proc/PID/stat. The second is a name in brackets, of any characters.
func readStat(pid int) (state, group string) {
	text := readProcessFile(pid, "stat")
	fields := strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
	if len(fields) < 3 {
		return "", ""
	}
	return fields[0], fields[2]
}

// killMarked ends the processes that inherited a mark, such as torchrun's workers, which have sessions of their
// own. Only Linux lists them.
func killMarked(mark string) {
	for _, pid := range allProcesses() {
		if bytes.Contains(readProcessFile(pid, "environ"), []byte(mark)) {
			_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended
		}
	}
}

// wasSignalled reports whether a signal from outside ended a process, or the child of a shell or of srun, which
// then exit with 128 more than its number.
func wasSignalled(state *os.ProcessState) bool {
	status := state.Sys().(syscall.WaitStatus)
	signal := syscall.Signal(status.ExitStatus() - 128)
	if status.Signaled() {
		signal = status.Signal()
	}
	return slices.Contains([]syscall.Signal{
		syscall.SIGHUP, syscall.SIGINT, syscall.SIGKILL, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2,
	}, signal)
}

func answers(process *os.Process) bool {
	err := process.Signal(syscall.Signal(0))
	state, _ := readStat(process.Pid)
	return (err == nil || errors.Is(err, syscall.EPERM)) && state != zombie
}
