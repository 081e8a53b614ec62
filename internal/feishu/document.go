package feishu

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"

	"wb/core"
)

// A reply holds 10,000 characters, in runs of 1,000, and escaping can make four of one.
const (
	commentRunChars = 250
	commentRuns     = 10
)

// An event can come before its comment can be read. The lane spreads these looks over some seconds.
const commentLooks = 8

// Document reads the document at a URL. Only the id is taken from it: nothing is fetched from there.
func (a *App) Document(ctx context.Context, address string) (document core.SpecDocument, markdown string, err error) {
	if document, err = a.findDocument(ctx, address); err != nil {
		return document, "", err
	}
	if document.Revision, err = a.revision(ctx, document.ID); err != nil {
		return document, "", err
	}
	var text struct{ Content string }
	err = a.call(ctx, request{
		lane: a.documents, method: http.MethodGet, path: "/docs/v1/content",
		query: larkcore.QueryParams{"doc_token": {document.ID}, "doc_type": {"docx"}, "content_type": {"markdown"}},
	}, &text)
	if err != nil {
		return document, "", err
	}
	// The text does not say which revision it is.
	after, err := a.revision(ctx, document.ID)
	if err == nil && after != document.Revision {
		err = &core.PostError{Why: "the document changed while it was being read"}
	}
	if err == nil && strings.TrimSpace(text.Content) == "" {
		err = core.Errorf(core.Invalid, "the document is empty")
	}
	return document, text.Content, err
}

func (a *App) findDocument(ctx context.Context, address string) (core.SpecDocument, error) {
	parts := regexp.MustCompile(`^((?i:https?)://([\w.-]+)(?::\d+)?/(docx|wiki)/(\w+))/?(?:[?#].*)?$`).FindStringSubmatch(address)
	if parts == nil || !a.servesDocuments(strings.ToLower(parts[2])) {
		return core.SpecDocument{}, core.Errorf(core.Invalid, "%.100q is not the address of a document of this app's service; copy it from the browser, with /docx/ or /wiki/ in it", address)
	}
	document := core.SpecDocument{URL: parts[1], ID: parts[4]}
	if parts[3] == "docx" {
		return document, nil
	}
	var found struct {
		Node struct {
			ID   string `json:"obj_token"`
			Type string `json:"obj_type"`
		}
	}
	err := a.call(ctx, request{lane: a.comments, method: http.MethodGet, path: "/wiki/v2/spaces/get_node", query: larkcore.QueryParams{"token": {document.ID}}}, &found)
	if document.ID = found.Node.ID; err == nil && found.Node.Type != "docx" {
		err = core.Errorf(core.Invalid, "that wiki page is a %s, and a spec needs a document", found.Node.Type)
	}
	return document, err
}

// servesDocuments keeps a sign-off from linking to a look-alike of the document that it is about.
func (a *App) servesDocuments(host string) bool {
	api, err := url.Parse(a.config.URL)
	return err == nil && slices.ContainsFunc([]string{strings.TrimPrefix(api.Hostname(), "open."), "larkoffice.com"}, func(domain string) bool {
		return host == domain || strings.HasSuffix(host, "."+domain)
	})
}

func (a *App) revision(ctx context.Context, id string) (string, error) {
	var found struct {
		Document struct {
			Revision int `json:"revision_id"`
		}
	}
	err := a.call(ctx, request{lane: a.documents, method: http.MethodGet, path: "/docx/v1/documents/:id", ids: larkcore.PathParams{"id": id}}, &found)
	return strconv.Itoa(found.Document.Revision), err
}

func (a *App) commentRequest(method, path string, place core.ChatPlace, body any) request {
	return request{
		lane: a.comments, method: method, path: "/drive/v1/files/:document/comments" + path, body: body,
		ids: larkcore.PathParams{"document": place.Document, "comment": place.Comment}, query: larkcore.QueryParams{"file_type": {"docx"}},
	}
}

type commentThread struct {
	Quote  string
	Whole  bool `json:"is_whole"`
	Solved bool `json:"is_solved"`
}

func (a *App) thread(ctx context.Context, place core.ChatPlace) (commentThread, error) {
	var found struct{ Items []commentThread }
	err := a.call(ctx, a.commentRequest(http.MethodPost, "/batch_query", place, object{"comment_ids": []string{place.Comment}}), &found)
	if err != nil || len(found.Items) == 0 {
		return commentThread{Solved: true}, err
	}
	return found.Items[0], nil
}

type commentReply struct {
	ID      string `json:"reply_id"`
	Content struct {
		Elements []struct {
			Run  struct{ Text string } `json:"text_run"`
			Link struct{ URL string }  `json:"docs_link"`
		}
	}
}

// CommentText gives what a user wrote, after the passage that they marked.
func (a *App) CommentText(ctx context.Context, comment core.ChatComment) (string, error) {
	for range commentLooks {
		reply, err := a.findReply(ctx, comment)
		if err != nil {
			return "", err
		}
		if reply != nil {
			thread, err := a.thread(ctx, comment.Place)
			return reply.text(thread.Quote), err
		}
	}
	return "", &core.PostError{Why: "the comment was deleted before wb could read it", Final: true}
}

func (a *App) findReply(ctx context.Context, comment core.ChatComment) (*commentReply, error) {
	r := a.commentRequest(http.MethodGet, "/:comment/replies", comment.Place, nil)
	r.query.Set("page_size", "100")
	for {
		var page struct {
			Items []commentReply
			More  bool   `json:"has_more"`
			Next  string `json:"page_token"`
		}
		if err := a.call(ctx, r, &page); err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(page.Items, func(reply commentReply) bool { return comment.Reply == "" || reply.ID == comment.Reply }); i >= 0 {
			return &page.Items[i], nil
		}
		if !page.More || page.Next == "" {
			return nil, nil
		}
		r.query.Set("page_token", page.Next)
	}
}

func (r commentReply) text(quote string) string {
	var text strings.Builder
	for _, element := range r.Content.Elements {
		text.WriteString(element.Run.Text + element.Link.URL)
	}
	if quote == "" {
		return strings.TrimSpace(text.String())
	}
	return `On "` + quote + `": ` + strings.TrimSpace(text.String())
}

// commentPages lays text out as the contents of replies.
func commentPages(text string) (pages []json.RawMessage) {
	escape := strings.NewReplacer("<", "&lt;", ">", "&gt;")
	var runs []object
	for run := range slices.Chunk([]rune(visible(text)), commentRunChars) {
		runs = append(runs, object{"type": "text_run", "text_run": object{"text": escape.Replace(string(run))}})
	}
	for elements := range slices.Chunk(runs, commentRuns) {
		pages = append(pages, encode(object{"content": object{"elements": elements}}))
	}
	return pages
}

// answerComment replies under a comment. One on the whole document, or a solved one, takes no reply, so the answer becomes a new comment.
func (a *App) answerComment(ctx context.Context, to core.ChatPlace, page json.RawMessage) error {
	thread, err := a.thread(ctx, to)
	if err != nil {
		return err
	}
	if thread.Whole || thread.Solved {
		return a.call(ctx, a.commentRequest(http.MethodPost, "", to, object{"reply_list": object{"replies": []json.RawMessage{page}}}), nil)
	}
	return a.call(ctx, a.commentRequest(http.MethodPost, "/:comment/replies", to, page), nil)
}
