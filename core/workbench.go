// Package core holds wb's model, its rules and its use cases, and the views that both screens show.
//
// A use case is a method func(ctx, Actor, Input) (Output, error) of one of Workbench's services.
// A refusal is an *Error and changes nothing; a success is on disk when the method returns.
package core

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"
)

// Options are what a workbench is made of. Only Storage is required.
type Options struct {
	Storage Storage
	About   About
	Cluster ClusterSampler
	// TakeSnapshot writes a snapshot where the server keeps them.
	TakeSnapshot func(context.Context) (Snapshot, error)
	// Now is the clock. Its zone is the one in which days and times of day are read.
	Now      func() time.Time
	Log      *slog.Logger
	Patience Patience
	Channels ChannelOptions
}

// Workbench is one project's services.
type Workbench struct {
	Tasks     TaskService
	Versions  VersionService
	Sessions  SessionService
	Messages  MessageService
	Notices   NoticeService
	Decisions DecisionService
	Incidents IncidentService
	Jobs      JobService
	Events    EventService
	Tokens    TokenService
	Bridges   BridgeService
	Views     ViewService

	Checks      CheckService
	Transfers   TransferService
	Usage       UsageService
	Files       FileService
	Definitions DefinitionService
	Dispatches  DispatchService
	Runs        RunService
	Pipelines   PipelineService
	Schedules   ScheduleService
	Specs       SpecService
	Channels    ChannelService
	Topics      TopicService

	engine *engine
}

// engine is what the services share.
type engine struct {
	Options
	epoch     string
	startedAt time.Time
	feed      feed
	skeleton  skeleton
	links     bridgeLinks
	// ordered is raised when a bridge has something new to look at, and due when the timer has.
	ordered, due signal
	// answered is raised when a bridge has settled an order that someone may be waiting for.
	answered signal
	// revocations counts revoked tokens, so that a stream knows when to check its own again.
	revocations atomic.Int64
	// diskUnrecorded says that the disk was too full to record its own incident.
	diskUnrecorded atomic.Bool
	clock          clockWatch
}

// Open starts a workbench on its storage, which no other workbench may be using.
func Open(ctx context.Context, options Options) (*Workbench, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	options.Patience = options.Patience.withDefaults()
	e := &engine{Options: options}
	e.startedAt = e.now()
	err := e.commit(ctx, system(), func(tx *tx) (err error) {
		if e.epoch, err = tx.Events.Epoch(); err != nil {
			return err
		}
		if err := e.clock.recall(tx.Tables); err != nil {
			return err
		}
		return tx.forgetConnections()
	})
	if err != nil {
		return nil, fmt.Errorf("open the workbench: %w", err)
	}
	return &Workbench{
		Tasks: TaskService{e}, Versions: VersionService{e}, Sessions: SessionService{e}, Messages: MessageService{e},
		Events: EventService{e}, Tokens: TokenService{e}, Bridges: BridgeService{e}, Views: ViewService{e},
		Notices: NoticeService{e}, Decisions: DecisionService{e}, Incidents: IncidentService{e}, Jobs: JobService{e},
		Checks: CheckService{e}, Transfers: TransferService{e}, Usage: UsageService{e}, Files: FileService{e},
		Definitions: DefinitionService{e}, Dispatches: DispatchService{e}, Runs: RunService{e}, Pipelines: PipelineService{e},
		Schedules: ScheduleService{e}, Specs: SpecService{e}, Channels: ChannelService{e}, Topics: TopicService{e},
		engine: e,
	}, nil
}

// Epoch is the database's random name, which a restore renews.
func (w *Workbench) Epoch() string { return w.engine.epoch }

// now is the time as it is stored.
func (e *engine) now() time.Time { return stored(e.Now()) }

func stored(t time.Time) time.Time { return t.UTC().Truncate(time.Millisecond) }
