package core_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"wb/core"
	"wb/httpserver"
	"wb/internal/client"
	"wb/internal/config"
	"wb/internal/home"
	"wb/internal/outbox"
	"wb/internal/testbench"
	"wb/store"
)

// Each folder in keptHomes was written by the wb of one storage format. Once that is released, the folder never changes.
const (
	keptHomes = "testdata/homes"
	// keptToken is relative, so that the outbox's entries find it in any checkout.
	keptToken = keptHomes + "/token"
)

var writeHomeFlag = flag.Bool("write-home", false, "write the home of the present storage format anew, in "+keptHomes)

// keptAnswers is what a workbench said of itself, at a time of its own clock.
type keptAnswers struct {
	At      time.Time      `json:"at"`
	Answers map[string]any `json:"answers"`
}

func TestEveryEarlierHomeOpensWhole(t *testing.T) {
	fresh := newWorld(t)
	format := textsOf(fresh, "PRAGMA user_version")[0]
	present := filepath.Join(keptHomes, "format-"+format)
	if *writeHomeFlag {
		writeHome(t, present)
	}
	homes, _ := filepath.Glob(keptHomes + "/format-*")
	if !slices.Contains(homes, present) {
		t.Errorf("there is no home of format %s; write it with -write-home", format)
	}
	for _, dir := range homes {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			w, kept := openKeptHome(t, dir)

			const schema = "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name"
			if diff := cmp.Diff(textsOf(fresh, schema), textsOf(w, schema)); diff != "" {
				t.Fatalf("once migrated, it is not like a new database; a released migration must not change (-new +migrated):\n%s", diff)
			}
			for _, loss := range losses("", kept.Answers, w.answers()) {
				t.Error(loss)
			}
			checkKeptConfig(w)
			checkKeptWorkGoesOn(w)
			checkKeptOutbox(w)
		})
	}
}

func openKeptHome(t *testing.T, dir string) (w *world, kept keptAnswers) {
	w = &world{t: t, ctx: t.Context(), clock: testbench.NewClock(), path: filepath.Join(t.TempDir(), "home", "wb.db")}
	w.ok(os.CopyFS(filepath.Dir(w.path), os.DirFS(dir)))
	text, err := os.ReadFile(filepath.Join(dir, "answers.json"))
	w.ok(err)
	w.ok(json.Unmarshal(text, &kept))
	w.clock.Advance(kept.At.Sub(w.clock.Now()))
	w.secret, err = home.ReadSecret(keptToken)
	w.ok(err)
	w.store, err = store.Open(w.ctx, w.path)
	w.ok(err)
	t.Cleanup(func() { w.ok(w.store.Close()) })
	w.ok(store.Check(w.ctx, w.path))
	w.restart()
	w.owner = w.as("")
	return w, kept
}

func textsOf(w *world, query string) (texts []string) {
	w.t.Helper()
	db, err := sql.Open("sqlite", w.path)
	w.ok(err)
	defer func() { w.ok(db.Close()) }()
	rows, err := db.Query(query)
	w.ok(err)
	defer func() { w.ok(rows.Close()) }()
	for rows.Next() {
		texts = append(texts, "")
		w.ok(rows.Scan(&texts[len(texts)-1]))
	}
	w.ok(rows.Err())
	return texts
}

// answers asks for everything that writeHome stored, and gives it as decoded JSON.
func (w *world) answers() (decoded map[string]any) {
	all, ref := core.Page{Limit: new(0)}, func(id string) core.Ref { return core.Ref{ID: id} }
	answers := map[string]any{
		"epoch":       w.Epoch(),
		"events":      do(w, w.Events.List, w.owner, core.EventList{Page: all}),
		"search":      do(w, w.Tasks.List, w.owner, core.TaskList{Search: "评测", All: true}),
		"versions":    do(w, w.Versions.List, w.owner, core.None{}),
		"sessions":    do(w, w.Sessions.List, w.owner, core.SessionList{}),
		"messages":    do(w, w.Messages.List, w.owner, core.MessageList{Page: all}),
		"notices":     w.noticesOf("boss"),
		"incidents":   do(w, w.Incidents.List, w.owner, core.IncidentList{All: true}),
		"jobs":        do(w, w.Jobs.List, w.owner, core.JobList{}),
		"tokens":      do(w, w.Tokens.List, w.owner, core.TokenList{All: true}),
		"review":      do(w, w.Checks.Review, w.owner, ref(keptCheckedTask)),
		"usage":       do(w, w.Usage.Show, w.owner, core.UsageQuery{}),
		"budgets":     do(w, w.Usage.Budgets, w.owner, core.None{}),
		"definitions": do(w, w.Definitions.List, w.owner, core.DefinitionList{}),
		"dispatches":  do(w, w.Dispatches.List, w.owner, core.DispatchList{All: true}),
		"pipeline":    do(w, w.Pipelines.Show, w.owner, ref("1")),
		"run":         do(w, w.Runs.Show, w.owner, ref(textsOf(w, "SELECT uuid FROM runs")[0])),
		"schedule":    w.schedule("1"),
		"runs":        w.scheduleLog("1"),
		"spec":        w.specNamed("steps"),
	}
	for _, task := range do(w, w.Tasks.List, w.owner, core.TaskList{All: true}).Items {
		answers[task.ID.String()] = w.task(task.ID.String())
	}
	for _, id := range []string{"D-1", "D-2", "D-3"} {
		answers[id] = do(w, w.Decisions.Show, w.owner, ref(id))
	}
	text, err := json.Marshal(answers)
	w.ok(err)
	w.ok(json.Unmarshal(text, &decoded))
	return decoded
}

func (w *world) noticesOf(session string) []core.Notice { return (&crew{world: w}).receipts(session) }

// losses names what kept has and now lacks. A later wb may add fields, and word its advice anew.
func losses(path string, kept, now any) (found []string) {
	switch kept := kept.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range kept {
			if name != "verbs" && name != "why" {
				found = append(found, losses(path+"."+name, value, fields[name])...)
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(kept) {
			return []string{fmt.Sprintf("%s has %d items, and had %d", path, len(items), len(kept))}
		}
		for i := range kept {
			found = append(found, losses(fmt.Sprintf("%s[%d]", path, i), kept[i], items[i])...)
		}
	default:
		if kept != now {
			found = append(found, fmt.Sprintf("%s is %v, and was %v", path, now, kept))
		}
	}
	return found
}

// checkKeptConfig rests on Load, which refuses a key that it does not know.
func checkKeptConfig(w *world) {
	c, err := config.Load(filepath.Join(filepath.Dir(w.path), "config.toml"))
	w.ok(err)
	equal(w, "settings", fmt.Sprintln(c.Port, c.Directories, c.Hosts["summary"].Args, c.Repos["shop"].Checks, c.Cluster.Slurm.AllowCancel, len(c.Notify), c.Feishu.Deciders),
		"8800 [/srv/shop] [--short] map[unit:go test ./...] true 1 [me]\n")
}

func checkKeptWorkGoesOn(w *world) {
	keyed := w.owner
	keyed.Key = "kept"
	equal(w, "the task of a repeated key", do(w, w.Tasks.Add, keyed, keptTask()).ID, 1)
	equal(w, "an upload", string(do(w, w.Messages.Download, w.owner, core.Ref{ID: w.task("1").Report.Attachments[0].ID}).Data), "a plot")

	var err error
	w.bridge, err = w.Tokens.Authenticate(w.ctx, core.Credentials{Secret: w.secret + "-of-the-bridge"})
	w.ok(err)
	w.connect()
	orders := w.newOrders()
	i := slices.IndexFunc(orders, func(o core.Order) bool { return o.Message != nil && o.Message.Text == "Still under way" })
	if i < 0 {
		w.t.Fatalf("orders = %+v, want the message that was under way", orders)
	}
	w.post(orders[i], core.OrderResult{Outcome: core.OrderDone, Reply: "Finished"})
	equal(w, "its reply", w.message(orders[i].Message.ID.String()).Reply, "Finished")
}

func checkKeptOutbox(w *world) {
	box := outbox.At(filepath.Dir(w.path))
	entries, err := box.List(nil)
	if err != nil || len(entries) != 4 {
		w.t.Fatalf("outbox = %+v, %v; want four entries", entries, err)
	}
	// An entry tells the server its age by the real clock.
	w.clock.Advance(max(0, time.Since(entries[0].StoredAt)) + time.Hour)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	w.ok(err)
	ctx, stop := context.WithCancel(w.ctx)
	served := make(chan error)
	go func() {
		served <- httpserver.Serve(ctx, httpserver.Config{Workbench: w.Workbench, Listeners: []net.Listener{listener}})
	}()
	defer func() { stop(); w.ok(<-served) }()

	left, err := box.Drain(ctx, client.New(client.Config{URL: "http://" + listener.Addr().String()}))

	if err != nil || len(left) != 4 || slices.ContainsFunc(left, func(e outbox.Entry) bool { return e.Status != outbox.Delivered }) {
		w.t.Fatalf("Drain = %+v, %v; want all four delivered", left, err)
	}
	equal(w, "the report from the outbox", w.task(keptClaimedTask).Report.Summary, "Written while the server was away")
}
