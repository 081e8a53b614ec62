package core

import (
	"cmp"
	"fmt"
	"strings"
)

// importPlan is what an import adds to one snapshot.
type importPlan struct {
	tx     *tx
	rows   incomingRows
	result ImportResult

	versions  []*Version
	tasks     []*incoming
	decisions []*incoming
	waits     []plannedWait
	// The rest hold what is stored and what is planned, alike. Versions are by their folded names.
	versionsByName map[string]*Version
	taskIDs        map[Origin]TaskID
	decisionIDs    map[Origin]DecisionID
	statuses       map[TaskID]TaskStatus
	firstTask      TaskID
	firstDecision  DecisionID
}

type plannedWait struct {
	task     TaskID
	decision DecisionID
}

// planImport numbers the rows that are new, links them and accounts for the rest. It only reads.
func (tx *tx) planImport(rows incomingRows) (*importPlan, error) {
	p := &importPlan{tx: tx, rows: rows, result: ImportResult{
		Rows: len(rows.all), SkippedByReason: map[string]int{}, SkippedRows: []SkippedRow{}, DroppedLinks: []DroppedLink{},
	}}
	if err := p.loadKnown(); err != nil {
		return nil, err
	}
	for _, row := range rows.all {
		p.place(row)
	}
	if err := cmp.Or(p.linkTasks(), p.bindTasks()); err != nil {
		return nil, err
	}
	p.linkDecisions()
	r := &p.result
	r.Versions, r.Tasks, r.Decisions, r.Skipped = len(p.versions), len(p.tasks), len(p.decisions), len(r.SkippedRows)
	if r.Imported = r.Versions + r.Tasks + r.Decisions; r.Tasks > 0 {
		r.FirstTask = p.firstTask
	}
	return p, nil
}

func (p *importPlan) loadKnown() error {
	versions, versionsErr := p.tx.Versions.List()
	tasks, tasksErr := p.tx.Transfers.TaskOrigins()
	decisions, decisionsErr := p.tx.Transfers.DecisionOrigins()
	size := len(tasks) + len(p.rows.all)
	p.versionsByName, p.decisionIDs = map[string]*Version{}, map[Origin]DecisionID{}
	p.taskIDs, p.statuses = make(map[Origin]TaskID, size), make(map[TaskID]TaskStatus, size)
	p.firstTask, p.firstDecision = 1, 1
	for i := range versions {
		p.versionsByName[strings.ToLower(versions[i].ID)] = &versions[i]
	}
	for _, t := range tasks {
		id := TaskID(t.ID)
		p.taskIDs[originOf(t.Origin, id.String(), t.CreatedAt)], p.statuses[id], p.firstTask = id, t.Status, id+1
	}
	for _, d := range decisions {
		id := DecisionID(d.ID)
		p.decisionIDs[originOf(d.Origin, id.String(), d.CreatedAt)], p.firstDecision = id, id+1
	}
	return cmp.Or(versionsErr, tasksErr, decisionsErr)
}

// place gives a new row the next id, so an export keeps its ids in an empty workbench.
func (p *importPlan) place(row *incoming) {
	var existing string
	switch {
	case row.version != nil:
		if known := p.versionsByName[strings.ToLower(row.version.ID)]; known != nil {
			existing = known.ID
			break
		}
		p.versionsByName[strings.ToLower(row.version.ID)], p.versions = row.version, append(p.versions, row.version)
	case row.task != nil:
		if id := p.taskIDs[row.origin]; id != 0 {
			existing = id.String()
			break
		}
		id := p.firstTask + TaskID(len(p.tasks))
		row.task.ID, p.taskIDs[row.origin], p.statuses[id], p.tasks = id, id, row.task.Status, append(p.tasks, row)
	case row.decision != nil:
		if id := p.decisionIDs[row.origin]; id != 0 {
			existing = id.String()
			break
		}
		id := p.firstDecision + DecisionID(len(p.decisions))
		row.decision.ID, p.decisionIDs[row.origin], p.decisions = id, id, append(p.decisions, row)
	}
	if existing != "" {
		row.skip, row.detail = skipImported, "it is "+existing+" here"
	}
	if row.skip != "" {
		p.result.SkippedByReason[row.skip]++
		p.result.SkippedRows = append(p.result.SkippedRows, SkippedRow{ID: cmp.Or(row.name.ID, row.origin.ID), Where: row.where, Reason: row.skip, Detail: row.detail})
	}
}

// bindTasks ties the new tasks to this workbench's versions, sessions and plan keys.
func (p *importPlan) bindTasks() error {
	members, err := p.tx.Sessions.Members()
	sessions, keys := map[string]SessionID{}, map[string]bool{}
	for _, member := range members {
		sessions[member.Name] = member.ID
	}
	for i := 0; err == nil && i < len(p.tasks); i++ {
		row := p.tasks[i]
		t := row.task
		if p.bindVersion(row); t.Status.Open() {
			t.AssigneeID = sessions[t.Assignee]
		}
		if t.Key == "" {
			continue
		}
		var holder *Task
		key := strings.ToLower(t.Key)
		if holder, err = p.tx.Tasks.ByKey(key); holder != nil || keys[key] {
			p.drop(row, t.Key, "key", "taken")
			t.Key = ""
		}
		keys[key] = true
	}
	return err
}

func (p *importPlan) bindVersion(row *incoming) {
	t := row.task
	switch version := p.versionsByName[strings.ToLower(t.Version)]; {
	case t.Version == "":
	case version == nil:
		p.drop(row, t.Version, "version", dropDangling)
	case version.Status == VersionReleased && t.Status.Open():
		p.drop(row, t.Version, "version", "released")
	default:
		t.Version = version.ID
		return
	}
	t.Version, t.Integration = "", nil
}

// linkDecisions also makes a new task wait for a decision that an earlier import brought.
func (p *importPlan) linkDecisions() {
	for _, row := range p.rows.all {
		if row.decision == nil {
			continue
		}
		decision := p.decisionIDs[row.origin]
		for _, name := range row.waiting {
			switch task := p.taskNamed(row, name); {
			case task == 0 && row.skip == "":
				p.drop(row, name, "task", dropDangling)
			case task >= p.firstTask, task != 0 && row.skip == "":
				p.waits = append(p.waits, plannedWait{task, decision})
			}
		}
	}
}

func (p *importPlan) drop(from *incoming, to, kind, reason string) {
	p.result.DroppedLinks = append(p.result.DroppedLinks, DroppedLink{From: from.name.ID, To: clip(to, maxSummaryChars), Kind: kind, Reason: reason})
}

// store writes the plan. It goes past the use cases, which would tell each session of each row.
func (p *importPlan) store() error {
	tx := p.tx
	for _, version := range p.versions {
		if err := tx.Versions.Insert(*version, ""); err != nil {
			return err
		}
	}
	tasks, heldUp := make([]*ExportedTask, len(p.tasks)), map[TaskID]bool{}
	for i, row := range p.tasks {
		if tasks[i] = row.task; row.task.Parent < p.firstTask {
			heldUp[row.task.Parent] = true
		}
	}
	if err := tx.Transfers.AddTasks(tasks); err != nil {
		return err
	}
	for _, row := range p.decisions {
		if err := tx.storeImportedDecision(row.decision); err != nil {
			return err
		}
	}
	for _, wait := range p.waits {
		if err := tx.Transfers.Wait(wait.task, wait.decision); err != nil {
			return err
		}
		heldUp[wait.task] = true
	}
	for id := range heldUp {
		if err := tx.holdUp(id); err != nil {
			return err
		}
	}
	if r := p.result; r.Imported > 0 {
		tx.emit(Event{Kind: "workbench.imported", Subject: "import", Summary: fmt.Sprintf("%d versions, %d tasks, %d decisions", r.Versions, r.Tasks, r.Decisions)})
	}
	return nil
}

func (tx *tx) storeImportedDecision(d *ExportedDecision) error {
	if d.Tasks = nil; d.Status == DecisionOpen && !d.ExpiresAt.IsZero() {
		tx.dueIn(d.ExpiresAt.Sub(tx.now))
	}
	err := tx.Decisions.Insert(&d.Decision)
	for i := 0; err == nil && i < len(d.Revisions); i++ {
		err = tx.Decisions.AddRevision(d.ID, d.Revisions[i])
	}
	for i := 0; err == nil && i < len(d.History); i++ {
		err = tx.Decisions.AddRecord(d.ID, d.History[i])
	}
	return err
}
