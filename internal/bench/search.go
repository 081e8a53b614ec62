package main

import (
	"context"

	"wb/core"
	"wb/internal/api"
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

func found[T any](list core.List[T]) bool { return len(list.Items) > 0 }
