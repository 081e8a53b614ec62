package httpserver

import "wb/internal/api"

func (s *server) crewRoutes() []route {
	w := s.workbench
	return []route{
		serve(s, api.AgentList, w.Definitions.Agents),
		serve(s, api.DefinitionList, w.Definitions.List),
		serve(s, api.DefinitionCreate, w.Definitions.Create),
		serve(s, api.DefinitionShow, w.Definitions.Show),
		serve(s, api.DefinitionEdit, w.Definitions.Edit),
		serve(s, api.DefinitionDelete, w.Definitions.Delete),
		serve(s, api.DefinitionShare, w.Definitions.Share),
		serve(s, api.CrewUp, w.Definitions.Up),

		serve(s, api.DispatchList, w.Dispatches.List),
		serve(s, api.DispatchAdd, w.Dispatches.Add),
		serve(s, api.DispatchShow, w.Dispatches.Show),
		serve(s, api.DispatchCancel, w.Dispatches.Cancel),
	}
}
