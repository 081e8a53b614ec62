package core

// ScheduleService holds the use cases of schedules.
type ScheduleService struct{ engine *engine }

// ScheduleTable stores schedules.
type ScheduleTable interface{}

func (tx *tx) advanceSchedules(Event) error { return nil }

func dueSchedules() []dueWork { return nil }
