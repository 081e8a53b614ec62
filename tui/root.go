package tui

import (
	"maps"
	"time"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/ui"
)

// dialog is a box over the tab. While one is open it gets all input but esc.
type dialog interface {
	Update(tea.Msg) tea.Cmd
	View(width, height int) ui.Frame
	Closed() bool
}

type root struct {
	env           *ui.Env
	tabs          []ui.Tab
	current       ui.TabID
	width, height int

	dialog   dialog
	lastForm *ui.Form
	notice   ui.Notice
	// warned says that the last key asked to quit, and was told of a draft.
	warned bool

	status, agents ui.Loader
	connected      bool
	down           error
	staleSince     time.Time
	polling        bool
	ahead          typeAhead
	bell           bell

	// dialogTop and buttons are where things were last drawn, for the mouse.
	dialogTop int
	buttons   []button
}

// poll is the timer of a ui.Poller.
type poll struct{}

func newRoot(env *ui.Env, offer *Setup, notifies bool) *root {
	r := &root{env: env, bell: bell{env: env, notifies: notifies}, tabs: newTabs(env)}
	env.Open = func(form *ui.Form) tea.Cmd {
		form.Start(env, r.lastForm)
		// A form that writes nothing, such as a picker, may lead back to the one that was dismissed.
		if r.dialog = form; form.Submit != nil {
			r.lastForm = form
		}
		return nil
	}
	env.Showing = func(form *ui.Form) bool { return r.dialog == form }
	if offer != nil {
		r.dialog = &setupDialog{env: env, setup: offer}
	}
	return r
}

func (r *root) tab() ui.Tab { return r.tabs[r.current] }

// Init loads nothing: the first news does, so that no change falls between a view and the stream.
func (r *root) Init() tea.Cmd { return tea.RequestBackgroundColor }

func (r *root) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := r.route(msg)
	if poller, ok := r.tab().(ui.Poller); ok && !r.polling && poller.Interval() > 0 {
		r.polling = true
		cmd = tea.Batch(cmd, tea.Tick(poller.Interval(), func(time.Time) tea.Msg { return poll{} }))
	}
	return r, cmd
}

func (r *root) update(msg tea.Msg) tea.Cmd {
	defer func() {
		if r.dialog != nil && r.dialog.Closed() {
			r.dialog = nil
		}
	}()
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		r.width, r.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		r.setLight(!msg.IsDark())
	case tea.KeyPressMsg:
		r.env.Screen.Expect()
		return r.key(msg)
	case tea.MouseMsg:
		r.env.Screen.Expect()
		return r.mouse(msg)
	case tea.PasteMsg:
		if r.dialog != nil {
			return r.dialog.Update(msg)
		}
		return r.tab().Update(msg)
	case news:
		return r.hear(msg)
	case poll:
		r.polling = false
		if _, ok := r.tab().(ui.Poller); ok && !r.env.Stale {
			return r.tab().Load()
		}
	case ui.Step:
		return msg()
	case ui.Wrote:
		return r.tab().Load()
	case ui.Notice:
		if !msg.Fetch || r.down == nil {
			r.notice = msg
		}
	case ui.Show:
		leave := r.turnTo(msg.Tab)
		return tea.Batch(leave, r.tab().Update(msg), r.tab().Load())
	default:
		return r.tab().Update(msg)
	}
	return nil
}

func (r *root) hear(n news) tea.Cmd {
	if n.down != nil && r.down == nil {
		r.staleSince = r.env.Now()
	}
	if (n.down == nil && r.down != nil) || (n.down != nil && r.notice.Fetch) {
		r.notice = ui.Notice{}
	}
	r.down, r.env.Stale, r.connected = n.down, n.down != nil, r.connected || n.down == nil
	if n.Reset || r.env.Live == nil {
		r.env.Live = map[core.SessionID]core.LiveReply{}
	}
	maps.Copy(r.env.Live, n.live)
	var cmds []tea.Cmd
	for _, tab := range r.tabs {
		cmds = append(cmds, tab.Update(n.Pulse))
	}
	if n.Changed && n.down == nil {
		cmds = append(cmds, r.tab().Load(), r.bell.look(), r.status.Fetch(r.env, ui.Call(api.Status, core.None{}, func(status core.Status) tea.Cmd {
			r.env.Status = status
			return nil
		})), r.agents.Fetch(r.env, ui.Keep(api.AgentList, core.None{}, &r.env.Agents)))
	}
	return tea.Batch(cmds...)
}

// turnTo makes a tab the visible one, and gives what the last one does on being left.
func (r *root) turnTo(id ui.TabID) (leave tea.Cmd) {
	if id != r.current {
		leave = r.leave()
	}
	r.current = id
	return leave
}

func (r *root) leave() tea.Cmd {
	if leaver, ok := r.tab().(ui.Leaver); ok {
		return leaver.Leave()
	}
	return nil
}

func (r *root) open(id ui.TabID) tea.Cmd {
	leave := r.turnTo(id)
	return tea.Batch(leave, r.tab().Load())
}

// quit gives the tab a moment to finish, but never waits long on a server that hangs.
func (r *root) quit() tea.Cmd {
	for i, tab := range r.tabs {
		if drafts, ok := tab.(ui.Drafter); ok && drafts.Unsent() && !r.warned {
			r.warned, r.notice = true, ui.Notice{Text: r.env.T("chat.unsent", r.env.T(tabLabels[i])), Failed: true}
			return nil
		}
	}
	return tea.Batch(tea.Sequence(r.leave(), tea.Quit), tea.Tick(time.Second/2, func(time.Time) tea.Msg { return tea.Quit() }))
}

func (r *root) setLight(light bool) {
	look := r.env.Options
	look.Light = light
	*r.env.Theme = *term.New(look)
}
