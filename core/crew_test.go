package core_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"wb/core"
)

// crew is a world with a controller, a deputy and two executors, whose bridge the test plays.
type crew struct {
	*world
	boss, dep, ann, bob core.Actor
	// running holds each session's turn, and others every order that is not a turn.
	running map[string]core.Order
	others  []core.Order
}

func newCrew(t *testing.T) *crew {
	t.Helper()
	c := newLoneController(t)
	c.dep, c.ann, c.bob = c.manage("dep", core.RoleDeputy), c.manage("ann", ""), c.manage("bob", "")
	return c
}

func newLoneController(t *testing.T) *crew {
	t.Helper()
	c := &crew{world: newWorld(t), running: map[string]core.Order{}}
	c.boss = c.manage("boss", "")
	return c
}

func (c *crew) poll() {
	c.t.Helper()
	for _, order := range c.newOrders() {
		if order.Kind != core.OrderDeliver {
			c.others = append(c.others, order)
			continue
		}
		if earlier, busy := c.running[order.Session.Name]; busy && earlier.ID != order.ID {
			c.t.Fatalf("%s got %q during %q", order.Session.Name, order.Message.Text, earlier.Message.Text)
		}
		c.running[order.Session.Name] = order
	}
}

// end finishes a session's turn with a result, and gives what the model was sent.
func (c *crew) end(name string, result core.OrderResult) string {
	c.t.Helper()
	order := c.turn(name)
	delete(c.running, name)
	c.post(order, result)
	return order.Message.Text
}

func (c *crew) turn(name string) core.Order {
	c.t.Helper()
	c.poll()
	order, busy := c.running[name]
	if !busy {
		c.t.Fatalf("%s has no turn; those with one are %v", name, slices.Sorted(maps.Keys(c.running)))
	}
	return order
}

func (c *crew) finish(name string) string {
	c.t.Helper()
	return c.end(name, core.OrderResult{Outcome: core.OrderDone})
}

// failThrice fails a session's next three wake-ups.
func (c *crew) failThrice(name string) {
	c.t.Helper()
	for _, backOff := range []time.Duration{30 * time.Second, 2 * time.Minute, 0} {
		c.end(name, core.OrderResult{Outcome: core.OrderFailed})
		c.pass(backOff)
	}
}

// woken ends every turn well until there is none, checks whose they were, and gives all their text.
func (c *crew) woken(want string) string {
	c.t.Helper()
	var names []string
	var text strings.Builder
	for c.poll(); len(c.running) > 0; c.poll() {
		name := slices.Min(slices.Collect(maps.Keys(c.running)))
		names = append(names, name)
		text.WriteString(c.finish(name) + "\n")
	}
	if slices.Sort(names); want != "*" && strings.Join(names, " ") != want {
		c.t.Errorf("turns went to %q, want %q:\n%s", names, want, text.String())
	}
	return text.String()
}

// settle ends every turn, whoever's.
func (c *crew) settle() string { return c.woken("*") }

// asksOfPerson checks the list of what needs the person, each as its kind and subject.
func (c *crew) asksOfPerson(want ...string) []core.Attention {
	c.t.Helper()
	items := do(c.world, c.Views.Overview, c.owner, core.OverviewQuery{}).NeedsYou
	var got []string
	for _, item := range items {
		kind := string(item.Kind)
		if item.Notice != nil {
			kind = string(item.Notice.Kind)
		}
		got = append(got, kind+" "+item.Subject)
	}
	if !slices.Equal(got, want) {
		c.t.Fatalf("the person is asked for %q, want %q", got, want)
	}
	return items
}

// hold has a session claim a new task, which wakes nobody.
func (c *crew) hold(actor core.Actor, paths ...string) string {
	c.t.Helper()
	id := do(c.world, c.Tasks.Add, c.owner, core.TaskAdd{Title: "work of " + actor.Name, Paths: paths}).ID.String()
	do(c.world, c.Tasks.Claim, actor, core.Ref{ID: id})
	return id
}

func (c *crew) note(actor core.Actor, id, text string) {
	c.t.Helper()
	do(c.world, c.Tasks.Note, actor, core.TaskNote{ID: id, Text: text})
}

func (c *crew) receipts(to string) []core.Notice {
	c.t.Helper()
	return do(c.world, c.Notices.List, c.owner, core.NoticeList{To: to, All: true, Page: core.Page{Limit: new(0)}}).Items
}

// says checks that text holds each part exactly once.
func (c *crew) says(text string, parts ...string) {
	c.t.Helper()
	for _, part := range parts {
		if n := strings.Count(text, part); n != 1 {
			c.t.Errorf("%q is said %d times, want once, in:\n%.3000s", part, n, text)
		}
	}
}
