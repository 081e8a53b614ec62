// Package notify sends a digest to a webhook, in the shape that its service takes, or to the desktop.
//
// A webhook's URL is a credential, so no error of this package holds any of it.
package notify

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"

	"wb/core"
)

const (
	timeout      = 10 * time.Second
	longestReply = 64 << 10
)

// Send makes one POST, through HTTPS_PROXY if that is set. It follows no redirect, which would
// take the body elsewhere. Any 2xx is success, and its error is a *core.PostError.
func Send(ctx context.Context, url string, header http.Header, body []byte) error {
	_, err := exchange(ctx, url, header, body)
	return err
}

func exchange(ctx context.Context, url string, header http.Header, body []byte) (reply []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return nil, &core.PostError{Why: "the URL cannot be read", Final: true}
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "wb")
	maps.Copy(request.Header, header)
	client := http.Client{Timeout: timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, &core.PostError{Why: unreached(err)}
	}
	defer func() { _ = response.Body.Close() }()
	status := response.StatusCode
	if status/100 == 2 {
		reply, _ = io.ReadAll(io.LimitReader(response.Body, longestReply)) // The status has said that it arrived.
		return reply, nil
	}
	// The reply's body is left out, since many a 404 page repeats the path.
	return nil, &core.PostError{
		Why:               fmt.Sprintf("the receiver answered %d %s", status, http.StatusText(status)),
		Final:             status < 500 && status != http.StatusRequestTimeout && status != http.StatusTooManyRequests,
		RetryAfterSeconds: retryAfter(response.Header.Get("Retry-After")).Seconds(),
	}
}

// unreached gives the cause of a failed request in words of its own, since Go's name the host.
func unreached(err error) string {
	const advice = `; on a machine with no internet set HTTPS_PROXY, or via = "bridge"`
	party := "the receiver"
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "proxyconnect" {
		party = "the proxy"
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "the name of " + party + " does not resolve" + advice
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "the certificate of " + party + " is not trusted"
	}
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		return party + " cannot be reached: " + call.Err.Error()
	}
	if os.IsTimeout(err) {
		return party + " did not answer in 10 s" + advice
	}
	return "the connection to " + party + " failed"
}

// retryAfter reads a number of seconds, which Discord gives with a fraction, or a date.
func retryAfter(header string) time.Duration {
	const year = 365 * 24 * 60 * 60
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, year) * float64(time.Second))
	}
	if at, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(at))
	}
	return 0
}
