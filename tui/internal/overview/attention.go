package overview

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"

	"wb/core"
	"wb/internal/api"
	"wb/internal/term"
	"wb/tui/internal/card"
	"wb/tui/internal/ui"
)

func (r rows) attention(group string, items []core.Attention) (all []cells) {
	for _, item := range items {
		c := cells{key: group + string(item.Kind) + item.Subject, mark: r.Warning(), name: r.Accent.Render(term.Line(item.Subject)), what: term.Line(item.Title)}
		if show, ok := ui.ShowSubject(item.Subject); ok {
			c.show = &show
		} else if item.SessionID != 0 {
			c.show = &ui.Show{Tab: ui.Chat, Session: item.SessionID}
		}
		state, detail := ui.Name(r.Env, "attention", item.Kind), item.Detail
		switch item.Kind {
		case core.AttentionAccept:
			review := *cmp.Or(c.show, &ui.Show{})
			review.Review = true
			c.mark, c.actions = r.Task(core.TaskDone, false), []ui.Action{{Key: "w", Label: "review.open", Run: func() tea.Cmd { return ui.Send(review) }}}
		case core.AttentionBlocked:
			c.mark = r.Task(core.TaskBlocked, false)
		case core.AttentionUnknownMessage:
			c.mark = r.Message(core.MessageUnknown)
		case core.AttentionBridgeOffline:
			c.mark = r.Failure()
		case core.AttentionIncident:
			c.mark, c.actions = r.Failure(), []ui.Action{r.recovery(item)}
			c.open = func() tea.Cmd { return r.readIncident(item) }
		case core.AttentionQueueStuck:
			c.name, c.what, detail = term.Line(item.Title), term.Line(item.Detail), ""
			c.actions = []ui.Action{r.RestartQueue(item.SessionID)}
		case core.AttentionOwnPrompt:
			c.name, c.what, detail = term.Line(item.Title), term.Line(item.Detail), ""
		case core.AttentionSession:
			if s, ok := r.session(item.SessionID); ok && s.Problem != "" {
				c.name, c.what = term.Line(s.Name), term.Line(s.ProblemDetail)
				state, detail = ui.Name(r.Env, "problem", s.Problem), ""
			}
		default:
		}
		if item.Notice != nil {
			state = r.notice(&c, *item.Notice)
		}
		if relay := item.Relay; relay != nil {
			state, detail, c.actions = r.T("relay.waits"), "", append(card.Confirm(r.Env, relay), c.actions...)
			c.below = []string{
				r.Muted.Render(term.Pad(r.T("relay.quote"), ui.LabelWidth)) + term.Line(relay.Quote),
				r.Muted.Render(term.Pad(r.T("relay.says"), ui.LabelWidth)) + term.Line(relay.Says),
			}
		}
		if c.state = r.Join(c.mark.Render(state), r.Muted.Render(term.Line(detail))); !item.At.IsZero() {
			c.when = r.Words.Time(item.At, r.Now())
		}
		all = append(all, c)
	}
	return all
}

// notice lets a row be read whole and acknowledged, and gives the name of its kind.
func (r rows) notice(c *cells, n core.Notice) (kind string) {
	if kind = ui.Name(r.Env, "notice", n.Kind); n.Escalation != nil {
		if kind = ui.Name(r.Env, "escalation", n.Escalation.Kind); n.Escalation.Urgent {
			kind = r.Join(r.T("overview.urgent"), kind)
		}
	}
	acknowledge := ui.Call(api.InboxAck, core.InboxAck{IDs: []string{n.ID.String()}}, nil)
	read := func() tea.Cmd {
		form := &ui.Form{
			Title: r.Join(kind, term.Line(n.Subject), term.Line(n.Title)), Verb: r.T("overview.acknowledge"),
			Note: r.Muted.Render(r.Stamp(core.Stamp{By: n.From, At: n.CreatedAt})) + "\n\n" + term.Text(n.Text),
		}
		if r.CanWrite() {
			form.Submit = func(ui.Values) ui.Request { return acknowledge }
		}
		return r.Open(form)
	}
	c.key = n.ID.String()
	c.actions = append(c.actions, ui.Action{Key: "a", Label: "overview.acknowledge", Writes: true, Run: func() tea.Cmd { return r.Do(acknowledge) }})
	if c.show == nil {
		c.open = read
	} else {
		c.actions = append(c.actions, ui.Action{Key: "v", Label: "overview.read", Run: read})
	}
	return kind
}

func (r rows) news() (all []cells) {
	for _, n := range slices.Backward(r.overview.News) {
		c := cells{mark: r.Fact(true), name: r.Accent.Render(term.Line(n.Subject)), what: term.Line(cmp.Or(n.Title, n.Text)), when: r.Words.Time(n.CreatedAt, r.Now())}
		if n.Kind == core.NoticeRelease {
			c.mark, c.show = r.Version(core.VersionReleased), &ui.Show{Tab: ui.Tasks, Version: n.Subject}
		}
		if n.Kind == core.NoticeResult {
			// A result may be a failure, and its text is the news.
			c.mark, c.what = r.EventMark(""), term.Line(n.Text)
			if show, ok := ui.ShowSubject(n.Subject); ok {
				c.show = &show
			}
		}
		kind := r.notice(&c, n)
		c.state = r.Join(c.mark.Render(kind), r.Muted.Render(term.Line(r.Words.Actor(n.From))))
		all = append(all, c)
	}
	return all
}

func (r rows) readIncident(item core.Attention) tea.Cmd {
	return ui.Await(r.Env, item.Subject, api.IncidentList, core.IncidentList{}, func(page core.List[core.Incident]) *ui.Form {
		i := slices.IndexFunc(page.Items, func(incident core.Incident) bool { return incident.ID.String() == item.Subject })
		if i < 0 {
			return &ui.Form{Title: item.Subject, Note: term.Text(item.Detail)}
		}
		incident, rises := page.Items[i], ""
		if !incident.RisesAt.IsZero() {
			rises = r.T("overview.rises", r.Words.Moment(incident.RisesAt, r.Now()))
		}
		facts := r.Join(r.Stamp(incident.Raised), r.N("overview.raised", incident.Count), ui.Name(r.Env, "level", incident.Level), rises)
		return &ui.Form{Title: r.Join(item.Subject, term.Line(incident.Name)), Note: r.Muted.Render(facts) + "\n\n" + term.Text(incident.Detail)}
	})
}

func (r rows) recovery(item core.Attention) ui.Action {
	return ui.Action{Key: "r", Label: "overview.recover", Writes: true, Run: func() tea.Cmd {
		return r.Open(&ui.Form{
			Title: r.T("overview.recover_title", term.Line(item.Title)), Note: term.Text(item.Detail), Verb: r.T("overview.recover"),
			Fields: []ui.Field{{Name: "detail", Label: r.T("card.words")}},
			Submit: func(v ui.Values) ui.Request {
				return ui.Call(api.IncidentRecover, core.IncidentRecover{Name: item.Subject, Detail: v["detail"]}, nil)
			},
		})
	}}
}
