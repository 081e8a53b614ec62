package httpserver_test

import (
	"fmt"
	"strings"
	"testing"
)

// pipe starts a pipeline, and gives its path.
func (r *acpRig) pipe(body, receipt string) string {
	r.t.Helper()
	return fmt.Sprint("/pipelines/", r.expect("POST /pipelines", body, 200, `{"pipeline_id":"<uuid>","status":"pending",`+receipt+`}`)["pipeline_id"])
}

// ended waits as clients do, for a status of the pipeline's own, which its steps follow in the JSON.
func (r *acpRig) ended(path, mode, status, more string) map[string]any {
	r.t.Helper()
	return r.hasShape(path, r.until(path, `"status":"`+status+`","steps"`),
		fmt.Sprintf(`{"pipeline_id":"<uuid>","mode":%q,"status":%q,"created_at":"<number>","duration":"<number>","shared_cwd":"<any>",%s}`, mode, status, more))
}

func TestACPPipelinesOfSteps(t *testing.T) {
	r := newACPRig(t)
	said := func(text string) string {
		return fmt.Sprintf(`{"agent":"parrot","status":"completed","result":%q,"duration":"<number>"}`, text)
	}
	const parrot, broken, gated = `{"agent":"parrot","prompt":"hi"}`, `{"agent":"broken","prompt":"hi"}`, `{"agent":"gated","prompt":"hi"}`
	const failed = `{"agent":"broken","status":"failed","error":"~out of credit","duration":"<number>"}`

	sequence := r.pipe(`{"context":{"who":"you","n":2},"steps":[{"agent":"parrot","prompt":"{{who}} {{n}}","output_as":"a","timeout":600},
		{"agent":"parrot","prompt":"<{{a}}> {{b}}"}]}`, `"mode":"sequence","steps":2`)
	r.ended(sequence, "sequence", "completed", `"steps":[`+said("you 2")+","+said("<you 2> {{b}}")+`]`)
	rerun := r.expect("POST "+sequence+"/rerun", `{"from_step":1,"prompt_override":"({{a}})"}`, 200,
		`{"pipeline_id":"<uuid>","rerun_from":"`+strings.TrimPrefix(sequence, "/pipelines/")+`","mode":"sequence","status":"running","created_at":"<number>","shared_cwd":"","steps":"<any>"}`)
	r.ended(fmt.Sprint("/pipelines/", rerun["pipeline_id"]), "sequence", "completed", `"steps":[`+said("you 2")+","+said("(you 2)")+`]`)

	r.ended(r.pipe(`{"steps":[`+broken+","+parrot+`]}`, `"mode":"sequence","steps":2`),
		"sequence", "failed", `"error":"~step broken failed: broken ended","steps":[`+failed+`,{"agent":"parrot","status":"pending"}]`)
	r.ended(r.pipe(`{"mode":"parallel","steps":[`+broken+","+parrot+`,{"agent":"nobody","prompt":"hi"}]}`, `"mode":"parallel","steps":3`),
		"parallel", "failed", `"error":"~out of credit; nobody: there is no agent","steps":[`+failed+","+said("hi")+`,"<any>"]`)
	r.ended(r.pipe(`{"mode":"race","steps":[`+gated+","+parrot+`]}`, `"mode":"race","steps":2`),
		"race", "completed", `"steps":[{"agent":"gated","status":"skipped"},`+said("hi")+`]`)
	r.ended(r.pipe(`{"mode":"race","steps":[`+broken+`]}`, `"mode":"race","steps":1`), "race", "failed", `"error":"all agents failed","steps":[`+failed+`]`)
	random := r.ended(r.pipe(`{"mode":"random","steps":[`+parrot+","+parrot+`]}`, `"mode":"random","steps":2`), "random", "completed", `"steps":"<any>"`)
	if steps := fmt.Sprint(random["steps"]); strings.Count(steps, "skipped") != 1 || strings.Count(steps, "result:hi") != 1 {
		t.Errorf("the steps of a draw = %s, want one result and one skipped", steps)
	}

	cancelled := r.pipe(`{"steps":[`+gated+`]}`, `"mode":"sequence","steps":1`)
	r.call("POST "+cancelled+"/cancel", "")
	r.ended(cancelled, "sequence", "failed", `"error":"cancelled by owner","steps":[{"agent":"gated","status":"failed","error":"cancelled by owner","duration":"<number>"}]`)

	for body, words := range map[string]string{
		`{"mode":"loop","steps":[` + parrot + `]}`:                      "invalid mode: loop",
		`{"mode":"sequence","steps":[]}`:                                "steps required",
		`{"mode":"conversation","participants":["parrot"],"topic":"x"}`: "conversation requires at least 2 participants",
		`{"mode":"conversation","participants":["parrot","gated"]}`:     "conversation requires a topic",
	} {
		r.expect("POST /pipelines", body, 400, `{"error":"`+words+`","detail":"<any>"}`)
	}
	for _, id := range []string{"nonexistent-id", acpSession} {
		r.expect("GET /pipelines/"+id, "", 404, `{"error":"pipeline not found","detail":"<any>"}`)
	}
}

func TestACPConversation(t *testing.T) {
	r := newACPRig(t)
	path := r.pipe(`{"mode":"conversation","participants":["gated","where"],"topic":"Which?","initial_context":"1 GB","config":{"max_turns":2,"stop_conditions":[],"a2a_rules":false}}`,
		`"mode":"conversation","participants":["gated","where"],"topic":"Which?"`)
	r.until(path, `"running"`)
	r.call("POST "+path+"/pause", "")
	r.call("POST "+path+"/inject", `{"message":"Be brief"}`)
	r.openGate()
	if body := r.until(path, `"turns":1`); !strings.Contains(body, `"status":"paused"`) {
		t.Errorf("after a turn = %s, want it paused", body)
	}
	r.call("POST "+path+"/resume", "")

	folder := r.project + "/.wb/scratch/pipeline-" + strings.TrimPrefix(path, "/pipelines/")[:8]
	const talk = `"participants":["gated","where"],"topic":"Which?","initial_context":"1 GB","turns":2,"stop_reason":"MAX_TURNS",
		"config":{"max_turns":2,"turn_timeout_seconds":120,"stop_conditions":["MAX_TURNS"],"no_progress_threshold":2,"a2a_rules":false},
		"steps":[{"agent":"gated","status":"pending"},{"agent":"where","status":"pending"}]`
	r.ended(path, "conversation", "completed", talk+`,"transcript":[{"turn":1,"agent":"gated","content":"Hello\n\nworld","duration":"<number>"},
		{"turn":2,"agent":"owner","content":"Be brief","duration":0},{"turn":3,"agent":"where","content":"`+folder+`","duration":"<number>"}]`)
	r.expect("GET /pipelines", "", 200,
		`{"pipelines":[{"pipeline_id":"<uuid>","mode":"conversation","status":"completed","created_at":"<number>","duration":"<number>","shared_cwd":"`+folder+`",`+talk+`}]}`)
}
