package httpserver

import (
	"context"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"

	"wb/core"
	"wb/internal/api"
)

// route is one endpoint with its handler, and its types for the OpenAPI document.
type route struct {
	method, path, summary string
	in, out               reflect.Type
	handle                gin.HandlerFunc
}

func (s *server) useCases() []route {
	return slices.Concat(s.workbenchRoutes(), s.checkRoutes(), s.transferRoutes(), s.crewRoutes(), s.pipelineRoutes(), s.scheduleRoutes(), s.channelRoutes())
}

func (s *server) workbenchRoutes() []route {
	w := s.workbench
	return []route{
		serve(s, api.TaskList, w.Tasks.List),
		serve(s, api.TaskAdd, w.Tasks.Add),
		serve(s, api.TaskShow, w.Tasks.Show),
		serve(s, api.TaskEdit, w.Tasks.Edit),
		serve(s, api.TaskClaimNext, w.Tasks.ClaimNext),
		serve(s, api.TaskClaim, w.Tasks.Claim),
		serve(s, api.TaskUnclaim, w.Tasks.Unclaim),
		serve(s, api.TaskNote, w.Tasks.Note),
		serve(s, api.TaskProgress, w.Tasks.Progress),
		serve(s, api.TaskHandoff, w.Tasks.Handoff),
		serve(s, api.TaskBlock, w.Tasks.Block),
		serve(s, api.TaskUnblock, w.Tasks.Unblock),
		serve(s, api.TaskReport, w.Tasks.Report),
		serve(s, api.TaskReject, w.Tasks.Reject),
		serve(s, api.TaskAccept, w.Tasks.Accept),
		serve(s, api.TaskAcceptMany, w.Tasks.AcceptMany),
		serve(s, api.TaskCancel, w.Tasks.Cancel),
		serve(s, api.TaskReopen, w.Tasks.Reopen),
		serve(s, api.PlanApply, w.Tasks.Apply),

		serve(s, api.VersionList, w.Versions.List),
		serve(s, api.VersionAdd, w.Versions.Add),
		serve(s, api.VersionShow, w.Versions.Show),
		serve(s, api.VersionEdit, w.Versions.Edit),
		serve(s, api.VersionRelease, w.Versions.Release),

		serve(s, api.SessionList, w.Sessions.List),
		serve(s, api.SessionNew, w.Sessions.New),
		serve(s, api.SessionAttach, w.Sessions.Attach),
		serve(s, api.SessionRegister, w.Sessions.Register),
		serve(s, api.SessionShow, w.Sessions.Show),
		serve(s, api.SessionEdit, w.Sessions.Edit),
		serve(s, api.SessionHistory, w.Sessions.History),
		serve(s, api.SessionStop, w.Sessions.Stop),
		serve(s, api.SessionUnclaim, w.Sessions.Unclaim),
		serve(s, api.SessionArchive, w.Sessions.Archive),

		serve(s, api.SessionAdopt, w.Sessions.Adopt),
		serve(s, api.SessionFork, w.Sessions.Fork),
		serve(s, api.SessionRewind, w.Sessions.Rewind),
		serve(s, api.SessionCompact, w.Sessions.Compact),
		serve(s, api.SessionOpen, w.Sessions.Open),
		serve(s, api.SessionDelete, w.Sessions.Delete),
		serve(s, api.SessionRestart, w.Sessions.RestartQueue),
		serve(s, api.SessionInspect, w.Sessions.Inspect),
		serve(s, api.SessionTest, w.Sessions.Test),
		serve(s, api.SessionTestResult, w.Sessions.TestResult),
		serve(s, api.HostModels, w.Sessions.Models),
		serve(s, api.HostDiscover, w.Sessions.Discover),
		serve(s, api.BridgeSessions, w.Bridges.Sessions),
		serve(s, api.Mirror, w.Bridges.Mirror),

		serve(s, api.MessageList, w.Messages.List),
		serve(s, api.MessageSend, w.Messages.Send),
		serve(s, api.MessageShow, w.Messages.Show),
		serve(s, api.MessageCancel, w.Messages.Cancel),
		serve(s, api.MessageResolve, w.Messages.Resolve),

		serve(s, api.Inbox, w.Notices.Inbox),
		serve(s, api.InboxAck, w.Notices.Ack),
		serve(s, api.NoticeList, w.Notices.List),
		serve(s, api.Escalate, w.Notices.Escalate),
		serve(s, api.TargetList, w.Notices.Targets),
		serve(s, api.TargetSet, w.Notices.SetTarget),
		serve(s, api.Pause, w.Notices.Pause),
		serve(s, api.Resume, w.Notices.Resume),

		serve(s, api.DecisionList, w.Decisions.List),
		serve(s, api.DecisionAdd, w.Decisions.Add),
		serve(s, api.DecisionShow, w.Decisions.Show),
		serve(s, api.DecisionAnswer, w.Decisions.Answer),
		serve(s, api.DecisionRevise, w.Decisions.Revise),
		serve(s, api.DecisionConsult, w.Decisions.Consult),
		serve(s, api.DecisionReturn, w.Decisions.Return),
		serve(s, api.DecisionAccept, w.Decisions.Accept),
		serve(s, api.DecisionImplemented, w.Decisions.Implemented),
		serve(s, api.DecisionForward, w.Decisions.Forward),
		serve(s, api.DecisionWithdraw, w.Decisions.Withdraw),
		serve(s, api.DecisionArchive, w.Decisions.Archive),
		serve(s, api.RelayAdd, w.Decisions.Relay),
		serve(s, api.RelayConfirm, w.Decisions.Confirm),

		serve(s, api.IncidentList, w.Incidents.List),
		serve(s, api.IncidentRaise, w.Incidents.Raise),
		serve(s, api.IncidentRecover, w.Incidents.Recover),

		serve(s, api.JobList, w.Jobs.List),
		serve(s, api.JobLink, w.Jobs.Link),
		serve(s, api.JobShow, w.Jobs.Show),
		serve(s, api.JobLog, w.Jobs.Log),
		serve(s, api.JobCancel, w.Jobs.Cancel),

		serve(s, api.TokenList, w.Tokens.List),
		serve(s, api.TokenCreate, w.Tokens.Create),
		serve(s, api.TokenRevoke, w.Tokens.Revoke),
		serve(s, api.TokenRotate, w.Tokens.Rotate),

		serve(s, api.Status, w.Views.Status),
		serve(s, api.Overview, w.Views.Overview),
		serve(s, api.OverviewSeen, w.Views.Seen),
		serve(s, api.Graph, w.Views.Graph),
		serve(s, api.Brief, w.Views.Brief),
		serve(s, api.Cluster, w.Views.Cluster),
		serve(s, api.Snapshot, w.Views.Snapshot),
		serve(s, api.EventList, w.Events.List),

		serve(s, api.OrderResult, w.Bridges.Result),
		serve(s, api.OrderText, w.Bridges.Text),
		serve(s, api.PromptOpen, w.Bridges.OpenPrompt),
		serve(s, api.PromptWithdraw, w.Bridges.WithdrawPrompt),
		serve(s, api.SessionToken, w.Bridges.SessionToken),
	}
}

func serve[In, Out any](s *server, endpoint api.Endpoint[In, Out], useCase func(context.Context, core.Actor, In) (Out, error)) route {
	return route{endpoint.Method, endpoint.Path, endpoint.Summary, reflect.TypeFor[In](), reflect.TypeFor[Out](), func(c *gin.Context) {
		var in In
		if err := bind(c, &in); err != nil {
			s.refuse(c, err)
			return
		}
		out, err := useCase(c.Request.Context(), actorOf(c), in)
		if err != nil {
			s.refuse(c, err)
			return
		}
		c.PureJSON(http.StatusOK, out)
	}}
}

func (s *server) addRoutes(engine *gin.Engine) {
	engine.GET(api.Prefix+api.PathHealth, func(c *gin.Context) { c.JSON(http.StatusOK, health{Status: "ok"}) })
	engine.GET("/metrics", s.authenticate, s.metrics)
	private := engine.Group(api.Prefix, s.authenticate)
	routes := s.useCases()
	for _, r := range routes {
		private.Handle(r.method, strings.ReplaceAll(r.path, "{id}", ":id"), r.handle)
	}
	private.GET(api.PathEventStream, s.streamEvents)
	private.POST(api.PathOrderStream, s.streamOrders)
	private.POST(api.PathUploads, s.upload)
	private.GET(api.PathUploads+"/:id", s.download)
	s.addACPBridge(engine)
	document := sync.OnceValue(func() any { return openAPI(routes) })
	private.GET(api.PathOpenAPI, func(c *gin.Context) { c.JSON(http.StatusOK, document()) })
}

type health struct {
	Status string `json:"status"`
}
