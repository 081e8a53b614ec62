package codex

import (
	"context"
	"os"
	"path/filepath"
)

// tell adds a developer's message to a thread, for the model's next request.
func (c *conn) tell(ctx context.Context, threadID, text string) error {
	item := object{"type": "message", "role": "developer", "content": []object{{"type": "input_text", "text": text}}}
	return c.call(ctx, "thread/inject_items", object{"threadId": threadID, "items": []object{item}}, nil)
}

// reinstruct tells a resumed thread of a new name or role. Codex keeps the instructions that are
// in its history, and takes those of a resume only at the next compaction.
func (t *thread) reinstruct(ctx context.Context) {
	instructions := t.spec.Session.Instructions
	if told, _ := os.ReadFile(t.instructedFile()); instructions == "" || string(told) == instructions {
		return
	}
	// If this fails the next resume tries again, and `wb brief` is right meanwhile.
	if t.tell(ctx, t.id, "This replaces wb's earlier instructions. "+instructions) == nil {
		t.noteInstructed()
	}
}

func (t *thread) noteInstructed() {
	if t.spec.StateDir != "" {
		_ = os.WriteFile(t.instructedFile(), []byte(t.spec.Session.Instructions), 0o600) // Without it they are told once more.
	}
}

func (t *thread) instructedFile() string { return filepath.Join(t.spec.StateDir, "codex-instructions") }
