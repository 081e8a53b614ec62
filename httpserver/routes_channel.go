package httpserver

import "wb/internal/api"

func (s *server) channelRoutes() []route {
	w := s.workbench
	return []route{
		serve(s, api.ChannelList, w.Channels.List),
		serve(s, api.ChannelTest, w.Channels.Test),
		serve(s, api.SpecLink, w.Topics.LinkSpec),
		serve(s, api.OrderWebhook, w.Channels.Webhook),
	}
}
