package httpserver

func (s *server) channelRoutes() []route { return nil }
