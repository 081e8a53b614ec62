package bridge

import (
	"errors"

	"wb/bridge/internal/host"
	"wb/core"
)

// An obstacle is a failure that lasts until a person removes it.
type obstacle struct {
	problem core.Problem
	reason  string
}

func (o *obstacle) Error() string { return o.reason }

// unsupported is the reason that a host cannot do something.
type unsupported string

func (u unsupported) Error() string { return string(u) }
func (u unsupported) Unwrap() error { return host.ErrUnsupported }

func problemOf(err error) core.Problem {
	if o, ok := errors.AsType[*obstacle](err); ok {
		return o.problem
	}
	if errors.Is(err, host.ErrLoggedOut) {
		return core.ProblemAuthMissing
	}
	return ""
}

// lasting reports whether trying again is of no use.
func lasting(err error) bool {
	_, isObstacle := errors.AsType[*obstacle](err)
	return isObstacle || errors.Is(err, host.ErrLoggedOut) || isGone(err) || errors.Is(err, host.ErrUnsupported)
}

// unstarted is the result of an order whose message, if it has one, was not sent.
func unstarted(j *job, err error) core.OrderResult {
	switch {
	case j.stopped():
		return core.OrderResult{Outcome: core.OrderCancelled}
	case j.ctx.Err() != nil:
		return core.OrderResult{}
	case j.Kind == core.OrderDeliver && !lasting(err):
		return core.OrderResult{Outcome: core.OrderNotSent, Why: err.Error()}
	case errors.Is(err, host.ErrUnsupported):
		return core.OrderResult{Outcome: core.OrderUnsupported, Why: err.Error()}
	}
	return core.OrderResult{Outcome: core.OrderFailed, Problem: problemOf(err), Why: err.Error()}
}

// cutShort calls a turn that ended early failed, unless someone asked to stop it.
func cutShort(j *job, result core.OrderResult, mishap string) core.OrderResult {
	if result.Outcome == core.OrderCancelled && !j.stopped() {
		result.Outcome = core.OrderFailed
		result.Why = mishap + " during the turn. The agent saw the message; ask it to carry on"
	}
	return result
}
