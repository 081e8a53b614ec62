// Package api lists the HTTP API once, for the server that serves it and the clients that call it.
//
// An input travels as its JSON fields: "id" in the path where the path has {id}, and the rest in
// the query of a GET or the body of anything else.
package api

// Prefix starts every path.
const Prefix = "/api/v1"

// Headers that wb defines. The values of the first three are percent-encoded.
const (
	HeaderSession  = "Wb-Session"
	HeaderHost     = "Wb-Host"
	HeaderNativeID = "Wb-Native-Id"
	HeaderKey      = "Idempotency-Key"
	// HeaderWaited is how many milliseconds a write lay in an outbox. HeaderEpoch, on a request,
	// is the database that it was written for; on a reply, the one that answered.
	HeaderWaited = "Wb-Waited"
	HeaderEpoch  = "Wb-Epoch"
	// HeaderPosition, on the event stream's response, is the epoch:seq after which it starts.
	HeaderPosition = "Wb-Position"
)

// Paths that are not request and reply.
const (
	PathHealth  = "/health"
	PathOpenAPI = "/openapi.json"
	// PathUploads takes a POST of a file's bytes and answers with a core.Attachment. A GET below it,
	// by that id, gives them back.
	PathUploads = "/uploads"
	// PathEventStream is a GET that answers with server-sent events.
	PathEventStream = "/events/stream"
	// PathOrderStream is a POST of a core.BridgeHello that answers with server-sent events.
	PathOrderStream = "/bridge/connect"
)

// The types of the frames that are not a core.Event or a core.Order.
const (
	// FrameLive holds a core.LiveReply.
	FrameLive = "live"
	// FrameReset holds the core.Position from which the stream goes on; reload every view.
	FrameReset = "reset"
	// FrameError holds the core.Error that ends the stream.
	FrameError = "error"
)

// HeartbeatSeconds is how often a quiet stream sends a comment.
const HeartbeatSeconds = 15

// Endpoint is one use case's place in the API.
type Endpoint[In, Out any] struct {
	Method  string
	Path    string
	Summary string
}
