package core

import (
	"fmt"
	"slices"
	"strings"
)

// A long result is sent to a chat in at most this many pieces.
const maxCallbackPieces = 20

// Callback is where an ACP Bridge client wants to hear of its job or pipeline.
type Callback struct {
	// Wanted says that there is somewhere to post to: URL, or if that is empty the config's webhook.
	Wanted bool   `json:"wanted,omitempty"`
	URL    string `json:"url,omitempty"`
	// Target, if set, is a chat on Channel, which gets text in place of the job's object.
	Target  string         `json:"target,omitempty"`
	Channel string         `json:"channel,omitempty"`
	Meta    map[string]any `json:"meta,omitempty"`
}

// CallbackPost is the Body of a Post on CallbackChannel. It has Job or Text.
type CallbackPost struct {
	Callback
	Job  *Run   `json:"job,omitempty"`
	Text string `json:"text,omitempty"`
}

func (tx *tx) callBackOfJob(job Run) error {
	if job.Callback.Wanted && job.Callback.Target == "" {
		return tx.post(callbackChannel, job.ID, CallbackPost{Callback: job.Callback, Job: &job})
	}
	summary := fmt.Sprintf("Job %.8s of %s %s", job.ID, job.Agent, verdict(job.Status, job.Why))
	return tx.callBackToChat(job.Callback, job.ID, summary, job.Reply)
}

// callBackToChat makes each piece a post of its own, so that a retry repeats none before it.
func (tx *tx) callBackToChat(to Callback, of, summary, result string) error {
	if !to.Wanted || to.Target == "" {
		return nil
	}
	size := 1800
	if to.Channel == "feishu" || to.Channel == "lark" {
		size = 3900
	}
	texts := []string{clip(summary, size)}
	for piece := range slices.Chunk([]rune(strings.TrimSpace(result)), size) {
		if len(texts) > maxCallbackPieces {
			texts = append(texts, "The rest is too long for a chat. Read it in wb.")
			break
		}
		texts = append(texts, string(piece))
	}
	for _, text := range texts {
		if err := tx.post(callbackChannel, of, CallbackPost{Callback: to, Text: text}); err != nil {
			return err
		}
	}
	return nil
}

// verdict completes a sentence about something that has ended.
func verdict[Status ~string](status Status, why string) string {
	phrase := string(status)
	switch phrase {
	case string(StepUnknown):
		phrase = "has an unknown outcome, and is not run again"
	case string(StepCancelled), string(StepSkipped):
		phrase = "was " + phrase
	}
	return joinNonBlank(phrase, why)
}
