package core

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
)

// A channel that fails this many tries in a row is an incident.
const channelPatience = 3

const connectionWait = 5 * time.Second

const (
	channelUntried  = "untried"
	channelWorking  = "working"
	channelRetrying = "retrying"
	channelFailing  = "failing"
)

// ChannelService holds the use cases of channels.
type ChannelService struct{ engine *engine }

// List gives the channels that are on.
func (s ChannelService) List(ctx context.Context, actor Actor, _ None) (List[Channel], error) {
	return read(ctx, s.engine, actor, mayRead, "list channels", func(tx *tx) (List[Channel], error) {
		var channels []Channel
		for _, name := range s.engine.Channels.names() {
			channel, err := tx.channelState(name)
			if err != nil {
				return List[Channel]{}, err
			}
			if channel.Waiting, err = tx.Channels.CountPosts(name); err != nil {
				return List[Channel]{}, err
			}
			if hook := s.engine.Channels.webhook(name); hook != nil {
				channel.Format, channel.Via = hook.Format, map[bool]string{false: "server", true: "bridge"}[hook.ViaBridge]
			}
			channels = append(channels, channel)
		}
		return sequenced(tx, wholeList(channels), nil)
	})
}

// Test sends a trial through each channel that reaches the person, once, and says how it went.
// A pass ends the channel's incident; a failure raises none.
func (s ChannelService) Test(ctx context.Context, actor Actor, in ChannelTest) (List[ChannelTrial], error) {
	if err := actor.require(mayOwn, "test the channels"); err != nil {
		return List[ChannelTrial]{}, err
	}
	names := slices.DeleteFunc(s.engine.Channels.names(), func(name string) bool { return name == callbackChannel })
	if len(names) == 0 {
		return List[ChannelTrial]{}, Errorf(Conflict, "no channel is on; add [[notify]] or [feishu] with `wb config edit`, then run `wb restart`")
	}
	if strings.TrimSpace(in.Name) != "" {
		name, err := parseChoice("channel", in.Name, names...)
		if err != nil {
			return List[ChannelTrial]{}, err
		}
		names = []string{name}
	}
	trials := make([]ChannelTrial, len(names))
	var trying sync.WaitGroup
	for i, name := range names {
		trying.Go(func() {
			trials[i] = ChannelTrial{ID: name, Status: "passed"}
			if err := s.try(ctx, name); err != nil {
				trials[i].Status, trials[i].Why = "failed", err.Error()
			}
		})
	}
	trying.Wait()
	return wholeList(trials), nil
}

func (s ChannelService) try(ctx context.Context, name string) (err error) {
	e := s.engine
	digest := e.newDigest(uuid.NewString())
	digest.Test = true
	switch hook := e.Channels.webhook(name); {
	case name == chatEventsChannel:
		return s.checkConnection(ctx)
	case name == chatChannel && len(e.Channels.Chat.personsPlaces()) == 0:
		err = errors.New("nobody would get a decision; set deciders or group in [feishu]")
	case name == chatChannel:
		err = e.sendChatDigest(ctx, digest, e.Channels.Chat.personsPlaces()...)
	case hook.goesThroughBridge():
		err = s.tryThroughBridge(ctx, PostOrder{Channel: name, Digest: digest})
	default:
		err = e.Channels.sendDigest(ctx, *hook, digest)
	}
	if err != nil {
		return err
	}
	return e.commit(ctx, system(), func(tx *tx) error { return cmp.Or(tx.channelWorked(name), tx.hurryPosts(name)) })
}

// checkConnection gives a server that has just started the time to connect.
func (s ChannelService) checkConnection(ctx context.Context) error {
	for giveUp := time.After(connectionWait); ; {
		state, err := read(ctx, s.engine, system(), mayRead, "read a channel", func(tx *tx) (Channel, error) { return tx.channelState(chatEventsChannel) })
		if err != nil || state.Status == channelWorking {
			return err
		}
		select {
		case <-giveUp:
			return errors.New(cmp.Or(state.Why, "it has not connected yet"))
		case <-time.After(connectionWait / 50):
		}
	}
}

func (s ChannelService) tryThroughBridge(ctx context.Context, post PostOrder) error {
	order, err := ask(ctx, s.engine, system(), mayOwn, "test a channel", post, func(tx *tx) (Order, error) {
		bridge, err := tx.postingBridge()
		if err == nil && bridge == "" {
			err = Errorf(Conflict, "no bridge is online; start one with `wb up`")
		}
		order := tx.newBridgeOrder(OrderPost, bridge)
		order.Post = &post
		return order, err
	})
	if err != nil {
		return err
	}
	if failure := order.Result.postFailure(); failure != nil {
		return failure
	}
	return nil
}

func channelIncident(name string) string { return "channel-failing:" + name }

func (tx *tx) channelState(name string) (Channel, error) {
	state, err := tx.Channels.Get(name)
	if err != nil || state == nil {
		return Channel{ID: name, Status: channelUntried}, err
	}
	if name == chatEventsChannel && state.Status == channelWorking && state.WorkedAt.Before(tx.engine.startedAt) {
		// That connection ended with the server that made it.
		state.Status = channelUntried
	}
	return *state, nil
}

func (tx *tx) channelWorked(name string) error {
	return cmp.Or(tx.Channels.Put(Channel{ID: name, Status: channelWorking, WorkedAt: tx.now}), tx.recoverNamed(channelIncident(name)))
}

// channelFailed counts a failed try. No agent can mend a channel, so its incident starts with the person.
func (tx *tx) channelFailed(name, problem string, givenUp bool) error {
	state, err := tx.channelState(name)
	if err != nil {
		return err
	}
	state.Failures, state.Why = state.Failures+1, clip(problem, maxReasonChars)
	if state.Status != channelFailing && !givenUp && state.Failures < channelPatience {
		state.Status = channelRetrying
		return tx.Channels.Put(state)
	}
	state.Status = channelFailing
	_, err = tx.raiseIncident(channelIncident(name), state.Why+"; see `wb notify list`", LevelPerson)
	return cmp.Or(err, tx.Channels.Put(state))
}

// hurryPosts ends the waits of a channel that has just been seen to work.
func (tx *tx) hurryPosts(name string) error {
	return tx.makePostsDue(func(post Post) bool { return post.Channel == name && post.Tries > 0 && post.Order == "" })
}

func (tx *tx) makePostsDue(chosen func(Post) bool) error {
	heads, err := tx.Channels.FirstPosts()
	for i := 0; err == nil && i < len(heads); i++ {
		if chosen(heads[i]) {
			err = tx.Channels.SetPostDue(heads[i].ID, tx.dueIn(0))
		}
	}
	return err
}

func (tx *tx) forgetRemovedChannels() error {
	known, err := tx.Channels.List()
	for i := 0; err == nil && i < len(known); i++ {
		if name := known[i].ID; !tx.engine.Channels.has(name) {
			err = cmp.Or(tx.Channels.Delete(name), tx.recoverNamed(channelIncident(name)))
		}
	}
	return cmp.Or(err, tx.Channels.DeletePosts(tx.engine.Channels.names()))
}

func (tx *tx) advanceChannels(event Event) error {
	switch event.Kind {
	case "bridge.online":
		// One that has been tried keeps its wait, which may be the receiver's Retry-After.
		return tx.makePostsDue(func(post Post) bool {
			return tx.engine.Channels.webhook(post.Channel).goesThroughBridge() && post.Tries == 0
		})
	case "workbench.restored":
		// They may have been sent since the snapshot was taken.
		return tx.Channels.DeletePosts(nil)
	}
	return nil
}
