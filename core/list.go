package core

import "strconv"

const defaultLimit = 50

// Page chooses a part of a list.
type Page struct {
	Limit  *int   `json:"limit,omitempty" doc:"50 if absent; 0 means all"`
	Cursor string `json:"cursor,omitempty" doc:"the next of the page before"`
}

// List is one page of items, as of the event Seq.
type List[T any] struct {
	Items []T `json:"items"`
	Total int `json:"total"`
	// TotalCapped says that counting stopped at Total, and there are more.
	TotalCapped bool `json:"total_capped,omitempty"`
	// Next is the cursor of the following page, or empty on the last.
	Next string `json:"next"`
	Seq  int64  `json:"seq"`
}

// Ref is the input of a use case that needs only to know which thing is meant.
type Ref struct {
	ID string `json:"id"`
}

// None is the input or output of a use case that has none.
type None struct{}

// Window is a checked Page, for storage. Limit 0 means all. After is the position of the last
// item of the page before, or 0 for the first page.
type Window struct {
	Limit int
	After int64
}

func (p Page) window() (Window, error) {
	w := Window{Limit: defaultLimit}
	if p.Limit != nil {
		if w.Limit = *p.Limit; w.Limit < 0 {
			return w, Errorf(Invalid, "limit cannot be negative; 0 means all")
		}
	}
	if p.Cursor != "" {
		var err error
		if w.After, err = strconv.ParseInt(p.Cursor, 10, 64); err != nil || w.After < 0 {
			return w, Errorf(Invalid, "%q is not a cursor; pass the `next` of the page before", clip(p.Cursor, 40))
		}
	}
	return w, nil
}

func wholeList[T any](items []T) List[T] {
	if items == nil {
		items = []T{}
	}
	return List[T]{Items: items, Total: len(items)}
}

// Paged cuts a page from a list that is always read whole.
func (l List[T]) Paged(p Page) (List[T], error) {
	w, err := p.window()
	if err != nil {
		return l, err
	}
	l.Items = l.Items[min(w.After, int64(len(l.Items))):]
	if w.Limit > 0 && w.Limit < len(l.Items) {
		l.Items, l.Next = l.Items[:w.Limit], strconv.FormatInt(w.After+int64(w.Limit), 10)
	}
	return l, nil
}
