package feishu

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A card's request may have 30 KB, and Feishu counts Markdown as more than it weighs.
const (
	pageBytes  = 22_000
	pieceBytes = 10_000
	// Escaping can make 11 bytes of a character, and so many must fit a piece.
	longestRun = 800
)

func encode(value any) json.RawMessage {
	text, _ := json.Marshal(value) // Maps of strings and numbers always encode.
	return text
}

// weight is what a value adds to a request, in which the card is a string of JSON.
func weight(value any) int { return len(encode(string(encode(value)))) }

func label(text string) object { return object{"tag": "plain_text", "content": visible(text)} }

func clip(text string, limit int) string {
	if runes := []rune(strings.Join(strings.Fields(text), " ")); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return strings.Join(strings.Fields(text), " ")
}

// visible replaces the characters that could hide or reorder text.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if (unicode.IsControl(r) && r != '\n' && r != '\t') || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// plain shows text exactly as it is.
func plain(text string) (elements []object) {
	for _, piece := range pieces(text, false) {
		elements = append(elements, object{"tag": "div", "text": label(piece)})
	}
	return elements
}

// markdown shows an agent's text, without the tags and images that Feishu would act on.
func markdown(text string) (elements []object) {
	// Feishu may disagree on what is code, so a mention is broken up there too, and before any cut can hide it.
	text = regexp.MustCompile(`(?i)<(\s*(?:at|person)\b)`).ReplaceAllString(visible(text), "<\u200b$1")
	for _, piece := range pieces(text, true) {
		elements = append(elements, object{"tag": "markdown", "content": piece})
	}
	return elements
}

// link takes only wb's own words and addresses.
func link(text, url string) []object {
	if url == "" {
		return nil
	}
	return []object{{"tag": "markdown", "content": "[" + text + "](" + url + ")"}}
}

// pieces cuts text between lines where it can. In Markdown a code block that is cut is closed, and opened again.
func pieces(text string, isMarkdown bool) (all []string) {
	fences := regexp.MustCompile("^\\s*(`{3,20}|~{3,20})([^`]*)$")
	var piece strings.Builder
	size, fence := 0, ""
	for line := range strings.Lines(text) {
		for run := range slices.Chunk([]rune(line), longestRun) {
			part := string(run)
			if isMarkdown {
				part = withoutTags(part, fence != "")
			}
			if size += weight(part); size > pieceBytes && piece.Len() > 0 {
				all = append(all, strings.TrimSuffix(strings.TrimSuffix(piece.String(), "\n")+"\n"+fence, "\n"))
				piece.Reset()
				piece.WriteString(strings.TrimPrefix(fence+"\n", "\n"))
				size = weight(part)
			}
			piece.WriteString(part)
		}
		switch mark := fences.FindStringSubmatch(line); {
		case !isMarkdown || mark == nil:
		case fence == "":
			fence = mark[1]
		case strings.HasPrefix(mark[1], fence) && strings.TrimSpace(mark[2]) == "":
			fence = ""
		}
	}
	if strings.TrimSpace(piece.String()) != "" {
		all = append(all, piece.String())
	}
	return all
}

// withoutTags escapes the prose of a line. In code an escape would show.
func withoutTags(line string, isCode bool) string {
	if isCode {
		return line
	}
	spans := strings.Split(line, "`")
	for i := range spans {
		if i%2 == 0 || i == len(spans)-1 {
			spans[i] = strings.ReplaceAll(strings.ReplaceAll(spans[i], "<", "&#60;"), "![", "!&#91;")
		}
	}
	return strings.Join(spans, "`")
}

func withoutMarkdown(page json.RawMessage) json.RawMessage {
	var card object
	_ = json.Unmarshal(page, &card) // It was encoded here.
	body, _ := card["body"].(object)
	elements, _ := body["elements"].([]any)
	for i, element := range elements {
		fields, _ := element.(object)
		if text, isMarkdown := fields["content"].(string); isMarkdown {
			elements[i] = object{"tag": "div", "text": label(strings.NewReplacer("&#60;", "<", "&#91;", "[").Replace(text))}
		}
	}
	return encode(card)
}

// layout is a card before it is cut into pages. Its foot stays on the first.
type layout struct {
	title, subtitle, colour string
	body, foot              []object
}

func (a *App) pages(l layout) []json.RawMessage {
	bodies, room := [][]object{{}}, pageBytes-weight(l.foot)
	for _, element := range l.body {
		if room -= weight(element); room < 0 {
			bodies, room = append(bodies, nil), pageBytes-weight(element)
		}
		bodies[len(bodies)-1] = append(bodies[len(bodies)-1], element)
	}
	if len(bodies) > 1 {
		bodies[0] = append(bodies[0], plain(a.words.T("feishu.continues"))...)
	}
	bodies[0] = append(bodies[0], l.foot...)
	pages := make([]json.RawMessage, len(bodies))
	for i, elements := range bodies {
		card := object{"schema": "2.0", "config": object{"update_multi": true}, "body": object{"elements": elements}}
		if i > 0 {
			l.subtitle, l.colour = a.words.T("feishu.part", i+1, len(bodies)), "grey"
		}
		if l.title != "" {
			header := object{"title": label(clip(l.title, 100)), "template": l.colour}
			if card["header"] = header; l.subtitle != "" {
				header["subtitle"] = label(clip(l.subtitle, 100))
			}
		}
		pages[i] = encode(card)
	}
	return pages
}

// button calls back with a value. style is default, primary or danger.
func button(text, style string, value object) object {
	return object{"tag": "button", "text": label(text), "type": style, "behaviors": []object{{"type": "callback", "value": value}}}
}
