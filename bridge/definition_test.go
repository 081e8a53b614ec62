package bridge

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"wb/core"
	"wb/internal/api"
	"wb/internal/config"
	"wb/internal/eval"
	"wb/internal/fakemodel"
)

// stampServer has one tool, which puts a mark on a word.
func stampServer(mark string) *mcp.Server {
	type input struct {
		Word string `json:"word"`
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "stamps", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "stamp", Description: "Stamps a word"}, func(_ context.Context, _ *mcp.CallToolRequest, in input) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: mark + "-" + in.Word}}}, nil, nil
	})
	return server
}

func playMCPServer() error {
	return stampServer(os.Getenv("MARK")).Run(context.Background(), &mcp.StdioTransport{})
}

func (r *rig) define(path, text string) {
	r.t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func TestADefinitionsInstructionsSkillsAndServersReachEveryHost(t *testing.T) {
	t.Parallel()
	for _, host := range []string{"codex", "claude", "opencode", "qwen"} {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			r := newRigOn(t, host)
			// Left to itself, Codex starts a turn without a server that takes over a second.
			startSlowly := sync.OnceFunc(func() { time.Sleep(3 * time.Second) })
			remote := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(request *http.Request) *mcp.Server {
				if host == "codex" {
					startSlowly()
				}
				return stampServer(request.Header.Get("X-Mark"))
			}, nil))
			t.Cleanup(func() { remote.CloseClientConnections(); remote.Close() })
			r.setup.Settings.Permission = "full"
			r.setup.Settings.MCPServers = config.MCPServers{
				"near": {Command: must(os.Executable())(t), Args: []string{"mcp"}, Env: map[string]string{"MARK": "piped"}},
				"far":  {URL: remote.URL, Headers: map[string]string{"X-Mark": "posted"}},
			}
			if host == "qwen" {
				// It gives an HTTP server five seconds, which a busy machine can use up. opencode is given one by the same code.
				r.setup.Settings.MCPServers["far"] = config.MCPServer{Command: must(os.Executable())(t), Args: []string{"mcp"}, Env: map[string]string{"MARK": "posted"}}
			}
			shelf := filepath.Join(r.project, ".wb")
			r.define(filepath.Join(shelf, "agents/critic/AGENT.md"), "---\ndescription: Finds fault\n---\nDistrust every semicolon.\n")
			r.define(filepath.Join(shelf, "agents/critic/mcp.json"), `{"mcpServers": {"near": {}, "far": {}}}`)
			r.define(filepath.Join(shelf, "skills/rhyme/SKILL.md"), "---\ndescription: The project's rhymes\n---\n")
			r.define(filepath.Join(r.machine.Home, ".config/wb/skills/rhyme/SKILL.md"), "---\ndescription: The user's rhymes\n---\n")
			var mu sync.Mutex
			var seen eval.Turn
			c := r.setup.config(t.Output())
			c.Observe = func(turn eval.Turn) {
				mu.Lock()
				defer mu.Unlock()
				seen = turn
			}
			r.runBridgeWith(c)
			call(r, api.DefinitionList, core.DefinitionList{Fresh: true})
			call(r, api.SessionNew, core.SessionNew{Agent: "critic"})
			stamp := func(server string) fakemodel.Step {
				return fakemodel.Reply{Call: &fakemodel.ToolCall{Server: server, Name: "stamp", Arguments: map[string]any{"word": "seal"}}}.Step()
			}
			r.model.On("stamp it", stamp("near"), stamp("far"), fakemodel.Run("echo shelled"))

			r.settled(r.send("critic", "stamp it"), core.MessageAnswered)

			if got := strings.Join(r.model.Outputs("stamp it"), "\n"); !containsAll(got, "piped-seal", "posted-seal") {
				t.Errorf("the tools gave %q, want a stamp from each server", got)
			}
			body := r.model.Requests()[0].Body
			if !containsAll(body, "Distrust every semicolon.", "s rhymes (`wb skill show rhyme`)", "The project") || strings.Contains(body, "The user's rhymes") {
				t.Errorf("the model was not given the agent's instructions with the project's skill alone")
			}
			mu.Lock()
			defer mu.Unlock()
			if len(seen.Tools) != 3 || !containsAll(seen.Tools[0].Name, "near", "stamp") || !containsAll(seen.Tools[0].Input, "word", "seal") || seen.Tools[2].Kind != eval.ToolShell {
				t.Errorf("observed %+v, want three calls with their names, kinds and arguments", seen.Tools)
			}
			if want := map[bool]int{true: 0, false: 4}[host == "opencode"]; seen.ModelCalls != want {
				t.Errorf("observed %d calls of the model, want %d", seen.ModelCalls, want)
			}
		})
	}
}

func TestASessionTakesEachSoundEditAndOutlivesItsDefinition(t *testing.T) {
	t.Parallel()
	r := newCommandRig(t, "cat")
	r.runBridge()
	made := call(r, api.DefinitionCreate, core.DefinitionCreate{Kind: "agent", Name: "critic"})
	call(r, api.DefinitionEdit, core.DefinitionEdit{
		DefinitionRef: core.DefinitionRef{ID: made.ID}, Revision: made.Revision, Files: []core.DefinitionFile{{Path: "AGENT.md", Text: "Be terse."}},
	})
	call(r, api.SessionNew, core.SessionNew{Agent: "critic"})
	told := func(want string) {
		t.Helper()
		if reply := r.settled(r.send("critic", "hello"), core.MessageAnswered).Reply; !containsAll(reply, want, "hello") {
			t.Errorf("the agent was told %q, want %q in it", reply, want)
		}
	}
	told("Be terse.")

	file := filepath.Join(made.Folder, "AGENT.md")
	r.define(file, "Be florid.")
	told("Be florid.")

	r.define(file, "---\nrole: king\n---\nBe regal.")
	await(r, api.DefinitionList, core.DefinitionList{}, "the fault, unasked", func(list core.List[core.Definition]) bool {
		return slices.ContainsFunc(list.Items, func(d core.Definition) bool { return d.Status == core.DefinitionBroken && d.Problems[0].Line == 2 })
	})
	told("Be florid.")

	call(r, api.DefinitionDelete, core.DefinitionDelete{DefinitionRef: core.DefinitionRef{ID: made.ID}})
	told("Be florid.")
}
