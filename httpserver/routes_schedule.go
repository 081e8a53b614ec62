package httpserver

import "wb/internal/api"

func (s *server) scheduleRoutes() []route {
	schedules, specs := s.workbench.Schedules, s.workbench.Specs
	return []route{
		serve(s, api.ScheduleList, schedules.List),
		serve(s, api.ScheduleAdd, schedules.Add),
		serve(s, api.ScheduleShow, schedules.Show),
		serve(s, api.ScheduleEdit, schedules.Edit),
		serve(s, api.SchedulePause, schedules.Pause),
		serve(s, api.ScheduleResume, schedules.Resume),
		serve(s, api.ScheduleRun, schedules.Run),
		serve(s, api.ScheduleRemove, schedules.Remove),
		serve(s, api.ScheduleLogs, schedules.Logs),

		serve(s, api.SpecList, specs.List),
		serve(s, api.SpecAdd, specs.Add),
		serve(s, api.SpecShow, specs.Show),
		serve(s, api.SpecRevise, specs.Revise),
		serve(s, api.SpecSubmit, specs.Submit),
		serve(s, api.SpecComment, specs.Comment),
	}
}
