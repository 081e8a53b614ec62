package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"wb/core"
)

func TestTheCockpitStartsReviewsLandsAndEditsWithRealGit(t *testing.T) {
	t.Parallel()
	d := newGitDesk(t, "\n[files]\naccess = \"edit\"\n[repos.shop.checks]\nunit = \"grep '^price [0-9]' price.txt\"\n")
	d.on("assigned T-1", "echo price 8 > price.txt && git commit -am 'Cut the price'", `wb task report T-1 --summary "It is 8 now" --attach price.txt`)
	d.wb("task", "add", "Cut the price", "--version", "v1", "--check", "unit", "--criteria", "It costs less")
	cockpit := d.machine.Command(d.project, "wb")
	cockpit.Env = append(cockpit.Env, "EDITOR=echo edited >>", "TMPDIR="+t.TempDir())
	term := openTerminal(t, cockpit, 140, 40)
	term.waitFor("live")

	term.press("2")
	term.waitFor("S start")
	term.press("S")
	term.waitForRow("T-1", "check passed")
	term.waitFor("w review")
	term.press("w")
	term.waitFor("It costs less", "It is 8 now", "- price 10", "1 + price 8", "passed · check unit · exit 0", "Attachments 1")
	term.press("a")
	term.waitFor("the check unit passes")
	term.press("Read the diff", enter)
	term.waitFor("accepted into v1 · checked by wb", "wb/v1")

	term.press(escape)
	term.waitFor("Graph ·")
	term.press("g")
	term.waitFor("Release notes", "I land")
	term.press("I")
	term.waitFor("Land v1")
	term.press(enter)
	term.waitFor("main in ", " went from ")
	price := filepath.Join(d.project, "price.txt")
	if text, err := os.ReadFile(price); string(text) != "price 8\n" {
		t.Fatalf("after landing the checkout has %q, %v; want the accepted work", text, err)
	}

	term.press("4")
	term.waitFor("No sessions yet")
	term.press("[")
	term.waitFor("u start the crew")
	term.press("u")
	term.waitFor("Start the crew default")
	term.press(enter)
	term.waitFor("runs as lead", "runs as executor-2")
	d.waitUntil("the lead start", func() bool { return ask[core.Session](d, "session", "show", "lead").Directory != "" })
	term.press("]")
	term.waitFor("f files")
	term.press("f")
	term.waitFor("price.txt", "r read again")
	term.press("G", enter)
	term.waitFor("1  price 8", "e edit")
	term.press("e")
	term.waitFor("2  edited", "Saved price.txt")

	d.appendTo(price, "an agent's\n")
	term.press("e")
	term.waitFor("price.txt was not saved", "Your text is kept in")
	if text, err := os.ReadFile(price); string(text) != "price 8\nedited\nan agent's\n" {
		t.Errorf("after a save over a newer change the file has %q, %v; want the first edit and that change", text, err)
	}
}
