package httpserver

func (s *server) crewRoutes() []route { return nil }
