package httpserver

import "wb/internal/api"

func (s *server) checkRoutes() []route {
	checks := s.workbench.Checks
	return []route{
		serve(s, api.TaskStart, checks.Start),
		serve(s, api.TaskVerify, checks.Verify),
		serve(s, api.TaskReview, checks.Review),
		serve(s, api.VersionLand, checks.Land),
	}
}
