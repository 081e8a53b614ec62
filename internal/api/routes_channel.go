package api

import "wb/core"

// Channels.
var (
	ChannelList  = Endpoint[core.None, core.List[core.Channel]]{"GET", "/channels", "List the channels that are on"}
	ChannelTest  = Endpoint[core.ChannelTest, core.List[core.ChannelTrial]]{"POST", "/channels/test", "Send a trial through each channel"}
	SpecLink     = Endpoint[core.SpecLink, core.Spec]{"POST", "/specs/{id}/link", "Link a spec to a Feishu document"}
	OrderWebhook = Endpoint[core.Ref, core.Webhook]{"GET", "/bridge/orders/{id}/webhook", "Fetch the webhook that an order is to post to"}
)
