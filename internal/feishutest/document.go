package feishutest

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

type document struct {
	revision int
	markdown string
	// quotes maps each thread to the passage that it marks, and written to what the user wrote there.
	quotes, written map[string]string
	// answers holds what the bot wrote in each thread, and under "" its comments on the whole.
	answers map[string]string
	listed  map[string]bool
}

// PutDocument makes a document or its next revision, and gives its URL. In the wiki its node is "node" and its id.
func (s *Server) PutDocument(id, markdown string) string {
	s.locked(func() {
		if s.documents[id] == nil {
			s.documents[id] = &document{quotes: map[string]string{}, written: map[string]string{}, answers: map[string]string{}, listed: map[string]bool{}}
		}
		s.documents[id].revision++
		s.documents[id].markdown = markdown
	})
	return s.URL + "/docx/" + id
}

// Comment has a user mention the bot on a passage, or with none on the whole document. It gives the thread.
func (s *Server) Comment(user, id, quote, text string) (thread string) {
	s.t.Helper()
	s.locked(func() {
		thread = s.newID("7")
		s.documents[id].quotes[thread], s.documents[id].written[thread] = quote, text
	})
	s.push("drive.notice.comment_add_v1", object{"comment_id": thread, "reply_id": thread + "0", "is_mentioned": true, "notice_meta": object{
		"file_type": "docx", "file_token": id, "notice_type": "add_comment", "from_user_id": object{"open_id": user}, "to_user_id": object{"open_id": botID},
	}})
	return thread
}

// Answer waits for the bot to write text in a thread, or with none on the whole document, and gives all that it wrote there.
func (s *Server) Answer(id, thread, text string) (all string) {
	s.t.Helper()
	s.waitUntil(fmt.Sprintf("the answer %q", text), func() bool {
		all = s.documents[id].answers[thread]
		return strings.Contains(all, text)
	})
	return all
}

// within gives what answer makes of a document, if it exists and the call keeps to its limit.
func (s *Server) within(c call, id string, limit int, window time.Duration, answer func(*document) any) any {
	switch {
	case s.tooOften(c.Pattern, limit, window):
		return s.broken(99991400, "%s is called too often", c.Pattern)
	case strings.Contains(c.Pattern, "/drive/") && c.FormValue("file_type") != "docx":
		return s.broken(1069302, "%s lacks file_type", c.URL)
	case s.documents[id] == nil:
		return fault{1770002, "not found"}
	}
	return answer(s.documents[id])
}

func (s *Server) node(c call) any {
	id := strings.TrimPrefix(c.FormValue("token"), "node")
	return s.within(c, id, 100, time.Minute, func(*document) any { return success(object{"node": object{"obj_token": id, "obj_type": "docx"}}) })
}

func (s *Server) revision(c call) any {
	return s.within(c, c.PathValue("document"), 5, time.Second, func(d *document) any { return success(object{"document": object{"revision_id": d.revision}}) })
}

func (s *Server) content(c call) any {
	if c.FormValue("doc_type") != "docx" || c.FormValue("content_type") != "markdown" {
		return s.broken(99992402, "%s lacks a type", c.URL)
	}
	return s.within(c, c.FormValue("doc_token"), 5, time.Second, func(d *document) any { return success(object{"content": d.markdown}) })
}

func (s *Server) threads(c call) any {
	return s.within(c, c.PathValue("document"), 100, time.Minute, func(d *document) any {
		var items []object
		for _, thread := range decoded[map[string][]string](c.body)["comment_ids"] {
			items = append(items, object{"comment_id": thread, "quote": d.quotes[thread], "is_whole": d.quotes[thread] == ""})
		}
		return success(object{"items": items})
	})
}

func (s *Server) replies(c call) any {
	return s.within(c, c.PathValue("document"), 100, time.Minute, func(d *document) any {
		thread := c.PathValue("thread")
		// A comment's event comes before it can be read.
		if !d.listed[thread] {
			d.listed[thread] = true
			return success(object{"has_more": false})
		}
		return success(object{"has_more": false, "items": []object{{"reply_id": thread + "0", "content": object{"elements": []object{
			{"type": "person", "person": object{"user_id": botID}}, {"type": "text_run", "text_run": object{"text": " " + d.written[thread]}},
		}}}}})
	})
}

type reply struct {
	Content struct {
		Elements []struct {
			Run struct{ Text string } `json:"text_run"`
		}
	}
}

func (s *Server) addReply(c call) any {
	return s.within(c, c.PathValue("document"), 50, time.Second, func(d *document) any {
		thread := c.PathValue("thread")
		if thread != "" && d.quotes[thread] == "" {
			return s.broken(1069302, "a comment on the whole document takes no reply")
		}
		whole := decoded[struct {
			List struct{ Replies []reply } `json:"reply_list"`
		}](c.body)
		var text strings.Builder
		for _, r := range slices.Concat(whole.List.Replies, []reply{decoded[reply](c.body)}) {
			for _, e := range r.Content.Elements {
				text.WriteString(e.Run.Text)
			}
		}
		if n := utf8.RuneCountInString(text.String()); n == 0 || n > 10_000 {
			return s.broken(1069302, "a reply has %d characters", n)
		}
		d.answers[thread] += text.String()
		return success(nil)
	})
}
