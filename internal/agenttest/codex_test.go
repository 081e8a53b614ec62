package agenttest

import (
	"os"
	"slices"
	"strings"
	"testing"

	"wb/internal/fakemodel"
)

func TestMain(m *testing.M) { os.Exit(Isolate(m)) }

func TestCodexFollowsAScriptAndSeesNoneOfOurEnvironment(t *testing.T) {
	t.Setenv("OUR_SECRET", "leaked")
	model := fakemodel.Start(t)
	machine := NewMachine(t)
	machine.InstallCodex(t, model)
	model.On("count",
		fakemodel.Run("echo one$OUR_SECRET"),
		fakemodel.RunWith(func(outputs []string) string { return "echo " + strings.TrimSpace(outputs[0]) + " two" }),
		fakemodel.Say("counted ", "to two"),
	)

	answer, err := machine.Command(machine.Project(t, "app"), "codex", "exec", "count").Output()

	if got := strings.TrimSpace(string(answer)); err != nil || got != "counted to two" {
		t.Errorf("codex exec = %q, %v; want the scripted answer", got, err)
	}
	if got, want := model.Outputs("count"), []string{"one\n", "one two\n"}; !slices.Equal(got, want) {
		t.Errorf("command outputs = %q, want %q", got, want)
	}
	if got := model.Seen("count"); got != 1 {
		t.Errorf("the model saw the prompt %d times, want once", got)
	}
}
