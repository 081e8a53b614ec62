package main

import (
	"context"
	"slices"
	"strings"
	"time"

	"wb/core"
	"wb/internal/api"
	"wb/internal/client"
)

func (r *run) timeSearch(ctx context.Context) error {
	return r.onEach(ctx, "Search, median ms", func(ctx context.Context, w *workbench, c column) error {
		empty := w.emptyRequest(ctx)
		var searches []*subject
		for _, query := range []struct{ name, text string }{
			{"a rare word", rareWord}, {"a word in 9 of 10", commonWord}, {"two such words", "handle " + commonWord},
			{"its first three letters", commonWord[:3]}, {"a Chinese word", commonChinese}, {"one Chinese character", chineseCharacter},
		} {
			searches = append(searches,
				request(ctx, w, "open tasks: "+query.name, api.TaskList, core.TaskList{Search: query.text}, found),
				request(ctx, w, "all tasks: "+query.name, api.TaskList, core.TaskList{Search: query.text, All: true}, found),
				request(ctx, w, "messages: "+query.name, api.MessageList, core.MessageList{Search: query.text}, found),
				request(ctx, w, "events: "+query.name, api.EventList, core.EventList{Search: query.text}, found),
			)
		}
		for _, narrowed := range []struct{ name, text string }{{"a rare word", rareWord}, {"a Chinese word", commonChinese}} {
			searches = append(searches, w.graphSearch(ctx, "the graph: "+narrowed.name, narrowed.text))
		}
		if err := measure(ctx, 5, append(searches, empty)...); err != nil {
			return err
		}
		c.show(empty.name, empty.median())
		for _, s := range searches {
			c.judge(s.name, s.median(), under(50))
		}
		return nil
	})
}

// graphSearch edits a task before each search, so that the server cannot use its last layout.
func (w *workbench) graphSearch(ctx context.Context, name, text string) *subject {
	query := core.GraphQuery{All: true, Search: text, Count: windowRows}
	search := request(ctx, w, name, api.Graph, query, func(g core.Graph) bool {
		return slices.ContainsFunc(g.Rows, func(row core.GraphRow) bool { return row.Task != nil && strings.Contains(row.Task.Title, text) })
	})
	return &subject{name: name, run: func() (time.Duration, error) {
		if _, err := client.Call(ctx, w.owner, api.TaskEdit, core.TaskEdit{ID: core.TaskID(w.tasks).String(), Criteria: new(time.Now().String())}); err != nil {
			return 0, err
		}
		return search.run()
	}}
}

func found[T any](list core.List[T]) bool { return len(list.Items) > 0 }
