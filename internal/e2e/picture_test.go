package e2e

import (
	"flag"
	"fmt"
	"html"
	"image/color"
	"os"
	"strings"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
)

var picturePath = flag.String("picture", "", "write the demo's Tasks tab to this SVG file")

func TestTheDemoDrawsItsProjectAsSampleData(t *testing.T) {
	w := newWalk(t, nil)
	term := openTerminal(t, w.machine.Command(w.project, "wb", "demo"), 112, 31)
	term.waitFor("Overview", "sample data")
	term.press("2")
	term.waitForRow("T-8", "中文分词", "accepted")
	term.waitForRow("T-9", "done · check passed")
	term.waitFor("sample data", "v0.9", "v1.0", "v1.1")

	if *picturePath != "" {
		term.waitForSilence(time.Second)
		if err := os.WriteFile(*picturePath, []byte(term.svg()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// The picture's cell size in pixels, and the colours that stand for a terminal's own.
const (
	cellWidth, cellHeight = 9, 19
	pictureMargin         = 16
	pictureInk            = "#d8dee9"
	picturePaper          = "#16181d"
)

// svg draws the screen. Each word is fitted to its cells and lines are drawn as paths, so that
// the picture holds together in whatever fonts its reader has.
func (term *terminal) svg() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	e := term.emulator
	var paper, ink strings.Builder
	for y := range e.Height() {
		for x := 0; x < e.Width(); {
			cell := e.CellAt(x, y)
			text, width := cell.Content, max(cell.Width, 1)
			for ; x+width < e.Width() && sameRun(cell, e.CellAt(x+width, y)); width += cell.Width {
				text += e.CellAt(x+width, y).Content
			}
			fore, back := hexColour(cell.Style.Fg, pictureInk), hexColour(cell.Style.Bg, picturePaper)
			if cell.Style.Attrs&uv.AttrReverse != 0 {
				fore, back = back, fore
			}
			left, top := x*cellWidth, y*cellHeight
			if back != picturePaper {
				fmt.Fprintf(&paper, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", left, top, width*cellWidth, cellHeight, back)
			}
			if path, weight := linePath(cell.Content, width); path != "" {
				fmt.Fprintf(&ink, `<path d="M%d %d%s" stroke="%s" stroke-width="%g"/>`+"\n", left, top, path, fore, weight)
			} else if strings.TrimSpace(text) != "" {
				ink.WriteString(svgText(text, cell, left, top, fore))
			}
			x += width
		}
	}
	width, height := e.Width()*cellWidth+2*pictureMargin, e.Height()*cellHeight+2*pictureMargin
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" font-size="15" font-family="ui-monospace,Menlo,'DejaVu Sans Mono',Consolas,monospace">
<rect width="%[1]d" height="%[2]d" rx="10" fill="%s"/>
<g transform="translate(%d %[4]d)" fill="none">
<g shape-rendering="crispEdges">
%s</g>
%s</g>
</svg>
`, width, height, picturePaper, pictureMargin, paper.String(), ink.String())
}

// sameRun reports whether next can be drawn in one piece with cell.
func sameRun(cell, next *uv.Cell) bool {
	letter := func(c *uv.Cell) bool { return len(c.Content) == 1 && c.Content != " " }
	repeats := cell.Content == next.Content && strings.ContainsAny(cell.Content, " ─━")
	return cell.Width == 1 && cell.Style.Equal(&next.Style) && (letter(cell) && letter(next) || repeats)
}

func svgText(text string, cell *uv.Cell, left, top int, colour string) string {
	place := fmt.Sprintf(`x="%d" textLength="%d"`, left, len(text)*cellWidth)
	if len(cell.Content) > 1 {
		place = fmt.Sprintf(`x="%g" text-anchor="middle"`, float64(left)+float64(cell.Width*cellWidth)/2)
	}
	if cell.Style.Attrs&uv.AttrBold != 0 {
		place += ` font-weight="bold"`
	}
	return fmt.Sprintf(`<text %s y="%d" fill="%s">%s</text>`+"\n", place, top+14, colour, html.EscapeString(text))
}

// linePath traces a box-drawing character, cells wide, from the top left of its first cell.
func linePath(char string, cells int) (path string, weight float64) {
	across := fmt.Sprint("m0 9.5h", cells*cellWidth)
	light := map[string]string{
		"─": across, "│": "m4.5 0v19", "╵": "m4.5 0v9.5", "╷": "m4.5 9.5v9.5", "╴": "m0 9.5h4.5", "╶": "m4.5 9.5h4.5",
		"├": "m4.5 0v19m0-9.5h4.5", "┤": "m4.5 0v19m0-9.5h-4.5", "┬": "m0 9.5h9m-4.5 0v9.5", "┴": "m0 9.5h9m-4.5 0v-9.5", "┼": "m4.5 0v19m-4.5-9.5h9",
		"╭": "m4.5 19v-5q0-4.5 4.5-4.5", "╮": "m4.5 19v-5q0-4.5-4.5-4.5", "╰": "m4.5 0v5q0 4.5 4.5 4.5", "╯": "m4.5 0v5q0 4.5-4.5 4.5",
	}
	if path, ok := light[char]; ok {
		return path, 1.2
	}
	return map[string]string{"━": across, "┃": light["│"], "┣": light["├"]}[char], 2.8
}

func hexColour(c color.Color, otherwise string) string {
	if c == nil {
		return otherwise
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
