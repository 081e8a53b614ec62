package core_test

import (
	"strings"
	"testing"

	"wb/core"
)

func TestAFilesTextPassesThroughTheServerAndIsNotKept(t *testing.T) {
	w := newWorld(t)
	w.connect()
	do(w, w.Sessions.New, w.owner, core.SessionNew{Name: "ann", Host: "codex"})
	w.post(w.onlyOrder(core.OrderStart), core.OrderResult{Outcome: core.OrderDone, NativeID: "thread", Directory: "/app"})
	var sent core.Order
	answer := func(order core.Order) core.OrderResult {
		sent = order
		return core.OrderResult{Outcome: core.OrderDone, Details: &core.OrderDetails{File: &core.FileResult{File: core.File{Text: "from the disk"}}}}
	}

	file, err := asking(w, w.Files.Save, core.FileSave{FileRef: core.FileRef{ID: "ann", Path: "/app/./src//a.go"}, Text: "typed", Revision: " AB "}, answer)

	w.ok(err)
	equal(w, "the order", *sent.File, core.FileOrder{Directory: "/app", Path: "src/a.go", Text: "typed", Revision: "ab"})
	equal(w, "the answer", file.Text, "from the disk")
	w.ok(w.store.Read(w.ctx, func(tables core.Tables) error {
		kept, err := tables.Orders.Get(sent.ID)
		equal(w, "what is kept", kept.File.Text+kept.Result.Details.File.File.Text, "")
		return err
	}))
	for _, path := range []string{"..", "src/../../etc", "/application", "/"} {
		refused(w, w.Files.Show, w.owner, core.FileRef{ID: "ann", Path: path}, core.Forbidden, "outside")
	}
	ref := core.FileRef{ID: "ann", Path: "a.go"}
	refused(w, w.Files.Show, w.as("ann"), ref, core.Forbidden, "the person")
	refused(w, w.Files.Save, w.owner, core.FileSave{FileRef: ref}, core.Invalid, "revision")
	refused(w, w.Files.Save, w.owner, core.FileSave{FileRef: ref, Revision: "ab", Text: strings.Repeat("x", core.MaxFileBytes+1)}, core.TooLarge, "1 MiB")
	w.restart()
	refused(w, w.Files.Show, w.owner, ref, core.Conflict, "offline")
}
