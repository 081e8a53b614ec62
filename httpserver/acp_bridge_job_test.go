package httpserver_test

import (
	"fmt"
	"mime/multipart"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func (r *acpRig) submit(body, agent, session string) string {
	r.t.Helper()
	receipt := r.expect("POST /jobs", body, 200, fmt.Sprintf(`{"job_id":"<uuid>","status":"pending","agent":%q,"session_id":%q}`, agent, session))
	return fmt.Sprint("/jobs/", receipt["job_id"])
}

func jobShape(agent, status, more string) string {
	return fmt.Sprintf(`{"job_id":"<uuid>","agent":%q,"session_id":"<any>","status":%q,"created_at":"<number>","target":"","account_id":"<any>",%s}`, agent, status, more)
}

func TestACPJobs(t *testing.T) {
	r := newACPRig(t)
	job := r.submit(`{"agent_name":"gated","prompt":"go","session_id":"any text"}`, "gated", "any text")
	r.hasShape("a running job", r.until(job, `"running"`), jobShape("gated", "running", `"elapsed":"<number>"`))
	r.expect("GET "+job+"/result", "", 409, `{"error":"job is running","detail":"<any>"}`)
	r.openGate()
	done := jobShape("gated", "completed", `"result":"Hello\n\nworld","error":"","tools":[],"duration":"<number>"`)
	if post := r.callback(200); post.path != "/default" || post.header.Get("X-Openclaw-Account-Id") != "" {
		t.Errorf("the callback = %+v, want it at the config's webhook, with no account", post)
	}
	r.expect("GET "+job, "", 200, done)
	if reply := r.call("GET "+job+"/result", ""); reply.body != "Hello\n\nworld" || !strings.HasPrefix(reply.header.Get("Content-Type"), "text/markdown") {
		t.Errorf("the result = %+v, want its text as Markdown", reply)
	}

	// An unknown agent fails afterwards. These are the two session ids that the protocol's page gives.
	r.submit(`{"agent_name":"kiro","prompt":"hi"}`, "kiro", "fba032b1-cc32-53f1-9fe7-adc2c163a406")
	r.submit(`{"agent_name":"claude","prompt":"hi","session_id":""}`, "claude", "5718e326-bcaf-523f-a0d4-959112249f2e")
	failed := func(agent string) string {
		return jobShape(agent, "failed", `"result":"","error":"~is not available","tools":[],"duration":0`)
	}
	r.expect("GET /jobs", "", 200, `{"jobs":[`+failed("claude")+","+failed("kiro")+","+done+`],"summary":{"pending":0,"running":0,"completed":1,"failed":2}}`)
	r.expect("GET /jobs/"+acpSession, "", 404, `{"error":"job not found","detail":"<any>"}`)
	r.expect("POST /jobs", `{"agent_name":"parrot"}`, 422, errorShape("invalid_input", "~prompt"))
}

func TestACPListsHoldTheNewestFifty(t *testing.T) {
	r := newACPRig(t)
	for i := range 51 {
		r.call("POST /jobs", fmt.Sprintf(`{"agent_name":"nobody-%d","prompt":"hi"}`, i))
		r.call("POST /pipelines", fmt.Sprintf(`{"steps":[{"agent":"nobody-%d","prompt":"hi"}]}`, i))
	}
	for _, route := range []string{"GET /jobs", "GET /pipelines"} {
		listed := regexp.MustCompile(`"agent":"nobody-(\d+)"`).FindAllStringSubmatch(r.call(route, "").body, -1)
		if len(listed) != 50 || listed[0][1] != "50" || listed[49][1] != "1" {
			t.Errorf("%s lists %v, want 50 down to 1", route, listed)
		}
	}
	r.expect("GET /jobs", "", 200, `{"jobs":"<any>","summary":{"pending":0,"running":0,"completed":0,"failed":51}}`)
}

func TestACPCallbacksGoOnlyWhereTheConfigAllows(t *testing.T) {
	r := newACPRig(t)
	host := strings.TrimPrefix(r.hook.URL, "http://")
	for _, address := range []string{
		r.hook.URL + "/other", r.hook.URL + "/hooks-2", r.hook.URL + "/hooks/../other", r.hook.URL + "/hooks/%2e%2e/other",
		"https://" + host + "/hooks", "http://me@" + host + "/hooks", r.bench.URL + "/hooks", "/hooks",
	} {
		r.expect("POST /jobs", `{"agent_name":"parrot","prompt":"hi","callback_url":"`+address+`"}`, 400, `{"error":"callback_url is not allowed","detail":"~callback_urls"}`)
	}

	r.call("POST /jobs", `{"agent_name":"parrot","prompt":"hi","callback_url":"`+r.hook.URL+`/hooks/7?x=1","callback_meta":{"account_id":"a\r\nX: 1","ticket":7}}`)
	post := r.callback(200)
	r.hasShape("the callback", post.body, jobShape("parrot", "completed", `"result":"hi","error":"","tools":[],"duration":"<number>","ticket":7`))
	got := fmt.Sprint(post.path, post.header["Authorization"], post.header["X-Openclaw-Account-Id"], post.header["X-Openclaw-Message-Channel"], post.header["X"])
	if want := "/hooks/7[Bearer hook-token] [aX: 1] [discord] []"; got != want {
		t.Errorf("its path and headers = %s, want %s", got, want)
	}
}

func chatShape(channel, target, message string) string {
	return fmt.Sprintf(`{"tool":"message","action":"send","args":{"channel":%q,"target":%q,"message":%q}}`, channel, target, message)
}

func TestACPAChatGetsAResultInPiecesAndARetryRepeatsNoneBeforeIt(t *testing.T) {
	r := newACPRig(t)
	r.call("POST /jobs", `{"agent_name":"parrot","discord_target":"channel:1","prompt":"`+strings.Repeat("长", 1800)+`hi @everyone"}`)
	r.hasShape("the summary", r.callback(200).body, chatShape("discord", "channel:1", "~of parrot completed"))
	r.hasShape("the first piece", r.callback(204).body, chatShape("discord", "channel:1", strings.Repeat("长", 1800)))
	for _, status := range []int{503, 200} {
		r.hasShape("the second piece", r.callback(status).body, chatShape("discord", "channel:1", "hi @\u200beveryone"))
	}

	r.call("POST /pipelines", `{"target":"oc_1","channel":"feishu","steps":[{"agent":"parrot","prompt":"`+strings.Repeat("x", 3901)+`"}]}`)
	for _, message := range []string{"~step 1 (parrot) completed", strings.Repeat("x", 3900), "x", "~(sequence) completed"} {
		r.hasShape("a pipeline's callback", r.callback(200).body, chatShape("feishu", "oc_1", message))
	}
}

func (r *acpRig) uploadAs(name, content string, status int, shape string) {
	r.t.Helper()
	var body strings.Builder
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", name)
	if err != nil {
		r.t.Fatal(err)
	}
	fmt.Fprint(file, content)
	_, _ = form.WriteField("agent", "kiro"), form.Close()
	r.expect("POST /files", body.String(), status, shape, "Content-Type", form.FormDataContentType())
}

func TestACPUploadsLieWhereAgentsCanReadThem(t *testing.T) {
	r := newACPRig(t)
	folder := filepath.Join(r.project, ".wb", "scratch", "uploads")
	file := func(name string, size int) string {
		return fmt.Sprintf(`{"filename":%q,"path":%q,"size":%d}`, name, filepath.Join(folder, name), size)
	}
	r.uploadAs(`..\报告 $(a).txt`, "one", 200, file("报告___a_.txt", 3))
	r.uploadAs("../报告___a_.txt", "", 200, file("报告___a__1.txt", 0))
	r.uploadAs("full", strings.Repeat("x", 3<<20), 200, file("full", 3<<20))
	r.uploadAs("over", strings.Repeat("x", 3<<20+1), 413, `{"error":"payload_too_large","detail":"<any>"}`)
	r.uploadAs("..", "x", 400, `{"error":"~cannot name a file","detail":"<any>"}`)
	if text, err := os.ReadFile(filepath.Join(folder, "报告___a_.txt")); string(text) != "one" || r.call("GET /files/报告___a_.txt/download", "").body != "one" {
		t.Errorf("the file holds %q (%v), want its bytes there and in a download", text, err)
	}

	r.expect("DELETE /files/full", "", 200, `{"status":"deleted","filename":"full"}`)
	if _, err := os.Stat(filepath.Join(folder, "full")); err == nil {
		t.Error("a deleted file is still on the agents' machine")
	}
	r.expect("GET /files", "", 200, fmt.Sprintf(`{"upload_dir":%q,"files":[%s,%s]}`, folder, file("报告___a_.txt", 3), file("报告___a__1.txt", 0)))
	r.expect("GET /files/full/download", "", 404, `{"error":"not found","detail":"<any>"}`)
	r.expect("DELETE /files/..%2F.gitignore", "", 404, `{"error":"not found","detail":"<any>"}`)
}
