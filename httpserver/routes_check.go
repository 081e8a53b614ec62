package httpserver

func (s *server) checkRoutes() []route { return nil }
