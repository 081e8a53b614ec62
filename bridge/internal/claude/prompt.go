package claude

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"wb/bridge/internal/host"
)

// permissionRequest is a control request from Claude Code.
type permissionRequest struct {
	Subtype     string
	Tool        string `json:"tool_name"`
	Input       json.RawMessage
	Why         string   `json:"decision_reason"`
	Suggestions []update `json:"permission_suggestions"`
}

// update is a change of permissions that would spare a prompt.
type update struct {
	Type        string   `json:"type"`
	Destination string   `json:"destination"`
	Behavior    string   `json:"behavior,omitempty"`
	Rules       []rule   `json:"rules,omitempty"`
	Directories []string `json:"directories,omitempty"`
	Mode        string   `json:"mode,omitempty"`
}

type rule struct {
	Tool    string `json:"toolName"`
	Content string `json:"ruleContent,omitempty"`
}

func (r rule) String() string {
	if r.Content == "" {
		return r.Tool
	}
	return r.Tool + "(" + strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`).Replace(r.Content) + ")"
}

// offered returns what a yes for the session grants. Claude Code would write
// most of it into the project's settings, for every session.
func (r permissionRequest) offered() []update {
	var offered []update
	for _, u := range r.Suggestions {
		if u.Type == "addRules" && u.Behavior == "allow" || u.Type == "addDirectories" || u.Type == "setMode" && u.Mode == "acceptEdits" {
			u.Destination = "session"
			offered = append(offered, u)
		}
	}
	return offered
}

func (r permissionRequest) prompt() host.Prompt {
	var in struct{ Command, Description string }
	decode(r.Input, &in)
	p := host.Prompt{Title: title(r.Tool, r.Input), Operation: in.Command}
	if r.Tool != "Bash" {
		var indented bytes.Buffer
		_ = json.Indent(&indented, r.Input, "", "  ") // It was decoded from JSON.
		p.Operation, in.Description = r.Tool+" "+indented.String(), ""
	}
	var g grants
	g.include(r.offered())
	scope := g.String()
	if p.ForSession = scope != ""; p.ForSession {
		// The grant is usually wider than the one operation, so the person must see it.
		scope = "A yes for this session allows " + scope + "."
	}
	p.Reason = content{{Type: "text", Text: in.Description}, {Type: "text", Text: r.Why}, {Type: "text", Text: scope}}.text()
	return p
}

// grants are what the person allowed for a session. Claude Code forgets them
// with its process, which the bridge ends whenever the session is idle or stopped.
type grants struct {
	Rules       []string `json:"rules,omitempty"`
	Directories []string `json:"directories,omitempty"`
	Edits       bool     `json:"edits,omitempty"`

	path string
}

func (g *grants) load(stateDir, id string) error {
	if stateDir == "" {
		return nil
	}
	g.path = filepath.Join(stateDir, "claude-grants-"+id+".json")
	data, err := os.ReadFile(g.path)
	if err == nil {
		err = json.Unmarshal(data, g)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("read %s, which may be deleted: %w", g.path, err)
	}
	return nil
}

func (g *grants) include(updates []update) {
	for _, u := range updates {
		for _, r := range u.Rules {
			g.Rules = append(g.Rules, r.String())
		}
		g.Directories = append(g.Directories, u.Directories...)
		g.Edits = g.Edits || u.Type == "setMode"
	}
}

func (g *grants) add(updates []update) error {
	g.include(updates)
	data, err := json.Marshal(g)
	if err != nil || g.path == "" {
		return err
	}
	return renameio.WriteFile(g.path, data, 0o600)
}

func (g *grants) String() string {
	parts := append([]string{}, g.Rules...)
	for _, dir := range g.Directories {
		parts = append(parts, "working in "+dir)
	}
	if g.Edits {
		parts = append(parts, "all edits in its directories")
	}
	return strings.Join(parts, ", ")
}
