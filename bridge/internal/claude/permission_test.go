package claude

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"wb/bridge/internal/host"
	"wb/core"
	"wb/internal/fakemodel"
)

func TestByDefaultOnlyEditsInsideAndAgentVerbsNeedNoPrompt(t *testing.T) {
	r := newRig(t)
	r.installScript("wb", `echo "ran $*"`)
	r.machine.WriteFile(t, ".bashrc", "export PATH=/nowhere\n")
	r.machine.WriteFile(t, ".claude/settings.json", `{"permissions": {"defaultMode": "plan"}}`)
	c := r.open()

	r.say(c, "free", fakemodel.Write(r.path("a.txt"), "a"), fakemodel.Run("echo b > b.txt"),
		fakemodel.Run("wb brief"), fakemodel.Run(`wb task add "Parse (all) coupons"`))

	outputs := r.model.Outputs("free")
	if asked := r.asked(); len(asked) != 0 || !r.has("a.txt") || !r.has("b.txt") || outputs[2] != "ran brief" || !strings.HasPrefix(outputs[3], "ran task add") {
		t.Errorf("prompts = %+v and outputs = %q, want it all done unasked", asked, outputs)
	}

	_, result := r.say(c, "guarded", fakemodel.Write(r.path("../out.txt"), "x"), fakemodel.Run("wb token create x"), fakemodel.Run("wb brief && git init sub"))

	if asked := r.asked(); len(asked) != 3 || r.has("../out.txt") || r.has("sub") || result.Problem != core.ProblemPermissionDenied {
		t.Errorf("prompts = %+v and result = %+v, want three refused", asked, result)
	}
}

func TestAnAnswerIsNoWithAReasonOrOnceOrForTheSession(t *testing.T) {
	r := newRig(t)
	c := r.open()
	try := func(dir string, answer host.Answer, wantPrompts int, wantRun bool) []host.Prompt {
		t.Helper()
		r.answer = answer
		r.say(c, "make "+dir, fakemodel.Run("git init "+dir))
		asked := r.asked()
		if len(asked) != wantPrompts || r.has(dir) != wantRun {
			t.Fatalf("for %s prompts = %+v and it ran = %v; want %d and %v", dir, asked, r.has(dir), wantPrompts, wantRun)
		}
		return asked
	}

	p := try("refused", host.Answer{Reason: "Use the repository that is there."}, 1, false)[0]
	if p.Operation != "git init refused" || !p.ForSession || !strings.Contains(p.Reason, "Bash(git init *)") {
		t.Errorf("prompt = %+v, want the command and what a lasting yes covers", p)
	}
	if heard := r.model.Outputs("make refused")[0]; !strings.Contains(heard, "Use the repository that is there.") {
		t.Errorf("the agent heard %q, want the reason", heard)
	}
	try("once", host.Answer{Allow: true}, 1, true)
	try("lasting", host.Answer{Allow: true, ForSession: true}, 1, true)
	try("unasked", host.Answer{}, 0, true)
	c = r.reopen(c)
	try("resumed", host.Answer{}, 0, true)
	r.spec.Session.NativeID = ""
	c = r.reopen(c)
	try("stranger", host.Answer{}, 1, false)
}

func TestAPromptIsWithdrawnWhenItsTurnIsStopped(t *testing.T) {
	r := newRig(t)
	r.spec.Permission = host.PermissionAsk
	ctx, stop := context.WithCancel(t.Context())
	withdrawn := make(chan struct{})
	r.spec.Ask = func(waiting context.Context, _ host.Prompt) host.Answer {
		stop()
		<-waiting.Done()
		close(withdrawn)
		return host.Answer{Allow: true}
	}
	r.model.On("edit", fakemodel.Write(r.path("late.txt"), "x"))

	o := <-r.begin(ctx, r.open(), newMessage("edit"))

	if o.Outcome != core.OrderCancelled || r.has("late.txt") {
		t.Fatalf("turn = %+v, want it cancelled with nothing written", o)
	}
	<-withdrawn
}

func TestReadOnlyHoldsWhateverThePersonsSettingsAllow(t *testing.T) {
	r := newRig(t)
	r.spec.Permission, r.answer = host.PermissionReadOnly, host.Answer{Allow: true}
	r.installScript("wb", `echo "ran $*"`)
	r.machine.WriteFile(t, "shop/notes.txt", "readable")
	r.machine.WriteFile(t, ".claude/settings.json", `{"permissions": {"defaultMode": "acceptEdits", "allow": ["Edit", "Write", "Bash(git *)", "Bash(wb *)"]}}`)

	r.say(r.open(), "consult", fakemodel.Run("cat notes.txt"), fakemodel.Run("wb brief"),
		fakemodel.Write(r.path("a"), "x"), fakemodel.Run("touch b"), fakemodel.Run("git init c"), fakemodel.Run("echo x > d"))

	outputs := r.model.Outputs("consult")
	if len(outputs) != 6 || outputs[0] != "readable" || outputs[1] != "ran brief" {
		t.Errorf("outputs = %q, want reading and wb to work", outputs)
	}
	if asked := r.asked(); len(asked) != 0 || r.has("a") || r.has("b") || r.has("c") || r.has("d") {
		t.Errorf("prompts = %+v and outputs = %q, want every change refused unasked", asked, outputs)
	}

	r.machine.WriteFile(t, ".claude/settings.json", `{"permissions": {"allow": ["Bash"]}}`)
	r.spec.Session.NativeID = ""
	if r.say(r.open(), "blanket", fakemodel.Run("touch e")); r.has("e") {
		t.Error("a blanket allowance let a command through")
	}
}

func TestTheMCPServerNeedsNoSetUpAndKnowsItsSession(t *testing.T) {
	r := newRig(t)
	r.installScript("tools", `while read -r line; do
id=${line##*\"id\":}; id=${id%%[!0-9]*}
case $line in
*\"initialize\"*) result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"wb","version":"1"}}' ;;
*tools/list*) result='{"tools":[{"name":"brief","inputSchema":{"type":"object"}}]}' ;;
*tools/call*) result='{"content":[{"type":"text","text":"You are '$WB_SESSION'"}]}' ;;
*\"id\":*) echo '{"jsonrpc":"2.0","id":"'$id'","error":{"code":-32601,"message":"no"}}'; continue ;;
*) continue ;;
esac
echo '{"jsonrpc":"2.0","id":'$id',"result":'$result'}'
done`)
	r.spec.MCP, r.spec.Env = []string{filepath.Join(r.machine.Bin, "tools")}, append(r.spec.Env, "WB_SESSION=S-7")

	for _, permission := range []host.Permission{host.PermissionEdit, host.PermissionReadOnly} {
		r.spec.Permission, r.spec.Session.NativeID = permission, ""
		r.say(r.open(), "who am I", fakemodel.Call("brief", nil))

		if outputs, asked := r.model.Outputs("who am I"), r.asked(); len(asked) != 0 || outputs[0] != "You are S-7" {
			t.Errorf("with %s outputs = %q and prompts = %+v", permission, outputs, asked)
		}
	}
}
