package core

import "context"

// Metric is one number for a monitoring system. Label and Value, if set, tell those of one name apart.
type Metric struct {
	Name, Help   string
	Label, Value string
	Number       int64
	// Counter says that the number only rises.
	Counter bool
}

// Metrics gives the workbench's numbers, with those of one name together.
func (s ViewService) Metrics(ctx context.Context, actor Actor, _ None) ([]Metric, error) {
	view, err := s.Overview(ctx, actor, OverviewQuery{})
	if err != nil {
		return nil, err
	}
	metrics := []Metric{
		{Name: "events_total", Help: "Events since the database was made.", Number: view.Seq, Counter: true},
		{Name: "start_time_seconds", Help: "When the server started.", Number: s.engine.startedAt.Unix()},
		{Name: "needs_you", Help: "Things that wait for the person.", Number: int64(view.NeedsYouTotal)},
		{Name: "tasks_ready", Help: "Tasks that can be claimed.", Number: int64(view.Tasks.Ready)},
	}
	c := view.Tasks
	for i, status := range append(openStatuses(), TaskAccepted, TaskCancelled) {
		count := []int{c.Todo, c.Doing, c.Blocked, c.Done, c.Accepted, c.Cancelled}[i]
		metrics = append(metrics, Metric{Name: "tasks", Help: "Tasks by status.", Label: "status", Value: string(status), Number: int64(count)})
	}
	var queued, notices int64
	activities := map[Activity]int64{}
	for _, session := range view.Sessions {
		activities[session.Activity]++
		queued, notices = queued+int64(session.Queued), notices+int64(session.Notices)
	}
	for _, activity := range []Activity{ActivityWorking, ActivityNeedsYou, ActivityIdle, ActivityUnknown} {
		metrics = append(metrics, Metric{Name: "sessions", Help: "Active sessions by activity.", Label: "activity", Value: string(activity), Number: activities[activity]})
	}
	for _, bridge := range view.Bridges {
		online := map[BridgeStatus]int64{BridgeOnline: 1}[bridge.Status]
		metrics = append(metrics, Metric{Name: "bridge_online", Help: "1 if the bridge is connected.", Label: "bridge", Value: bridge.ID, Number: online})
	}
	incidents, err := IncidentService(s).List(ctx, actor, IncidentList{Page: Page{Limit: new(1)}})
	return append(metrics,
		Metric{Name: "messages_queued", Help: "Messages that wait for a session.", Number: queued},
		Metric{Name: "notices_pending", Help: "Notices that wait for a session.", Number: notices},
		Metric{Name: "incidents_open", Help: "Incidents that have not recovered.", Number: int64(incidents.Total)},
	), err
}
