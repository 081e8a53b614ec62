package httpserver_test

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"strings"
	"sync/atomic"
	"testing"

	"wb/core"
	"wb/httpserver"
	"wb/internal/api"
	"wb/internal/testbench"
)

var gibibyteFlag = flag.Bool("gibibyte", false, "also stream an import up to its limit")

// countingListener counts the bytes that the server reads.
type countingListener struct {
	net.Listener
	read *atomic.Int64
}

type countingConn struct {
	*net.TCPConn
	read *atomic.Int64
}

func (l countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	tcp, _ := conn.(*net.TCPConn)
	return countingConn{tcp, l.read}, err
}

func (c countingConn) Read(into []byte) (int, error) {
	n, err := c.TCPConn.Read(into)
	c.read.Add(int64(n))
	return n, err
}

// flood is a request that goes on until the server hangs up.
type flood struct {
	path, secret string
	// header ends the request's head. Without one the head itself has no end.
	header      string
	start, fill string
}

// send gives the server's answer, and how much it had read when it stopped.
func (f flood) send(t *testing.T, workbench *core.Workbench) (status int, answer string, read int64) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	counting, served := countingListener{listener, new(atomic.Int64)}, make(chan error)
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		served <- httpserver.Serve(ctx, httpserver.Config{Workbench: workbench, Listeners: []net.Listener{counting}})
	}()
	conn, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\nAuthorization: Bearer %s\r\n%s", f.path, listener.Addr(), f.secret, f.header)
		body := io.Writer(conn)
		if strings.Contains(f.header, "chunked") {
			body = httputil.NewChunkedWriter(conn)
		}
		piece := []byte(strings.Repeat(f.fill, max(1, (64<<10)/len(f.fill))))
		for _, err := io.WriteString(body, f.start); err == nil; {
			_, err = body.Write(piece)
		}
	}()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := io.ReadAll(response.Body)
	stop()
	if err := <-served; err != nil {
		t.Error(err)
	}
	_, _ = response.Body.Close(), conn.Close()
	return response.StatusCode, string(text), counting.read.Load()
}

func TestAnEndlessRequestIsRefusedAndNotReadOn(t *testing.T) {
	t.Parallel()
	b := testbench.New(t)
	const (
		declared = "Content-Length: 9000000000\r\n\r\n"
		streamed = "Transfer-Encoding: chunked\r\n\r\n"
		// slack covers the chunks' own bytes, and what net/http reads in the hope of keeping a connection.
		slack = 1 << 20
	)
	owner, tasks, uploads, imports := b.OwnerSecret, api.Prefix+api.TaskAdd.Path, api.Prefix+api.PathUploads, api.Prefix+api.Import.Path
	paddedRow := `{"version":{"id":"v1","status":"planned"}}` + strings.Repeat(" ", 64<<10) + "\n"
	for name, c := range map[string]struct {
		flood
		status int
		says   string
		most   int64
	}{
		"a declared request":    {flood{tasks, owner, declared, `{"title":"`, "x"}, 413, "16 MiB", 0},
		"a streamed request":    {flood{tasks, owner, streamed, `{"title":"`, "x"}, 413, "16 MiB", core.MaxRequestBytes},
		"a streamed tail":       {flood{tasks, owner, streamed, `{"title":"a"}`, " "}, 413, "16 MiB", core.MaxRequestBytes},
		"a declared upload":     {flood{uploads, owner, declared, "", "x"}, 413, "64 MiB", 0},
		"a streamed upload":     {flood{uploads, owner, streamed, "", "x"}, 413, "64 MiB", core.MaxUploadBytes},
		"a declared import":     {flood{imports, owner, declared, "", paddedRow}, 413, "1 GiB", 0},
		"a streamed import":     {flood{imports, owner, streamed, "", paddedRow}, 413, "1 GiB", core.MaxImportBytes},
		"an ACP Bridge request": {flood{"/acp-bridge/jobs", owner, streamed, `{"prompt":"`, "x"}, 413, "3 MiB", 3 << 20},
		"a stranger's request":  {flood{tasks, "wrong", streamed, `{"title":"`, "x"}, 401, "unauthenticated", 0},
		"a stranger's upload":   {flood{uploads, "wrong", streamed, "", "x"}, 401, "unauthenticated", 0},
		"a header":              {flood{tasks, owner, "", "Long: ", "x"}, 431, "Too Large", 0},
	} {
		t.Run(name, func(t *testing.T) {
			if c.most == core.MaxImportBytes && !*gibibyteFlag {
				t.Skip("this writes 1 GiB to disk; -gibibyte runs this")
			}
			t.Parallel()
			status, answer, read := c.send(t, b.Workbench)
			if status != c.status || !strings.Contains(answer, c.says) || read > c.most+slack {
				t.Errorf("after reading %d bytes the server answered %d %.200s, want %d and %q within %d", read, status, answer, c.status, c.says, c.most+slack)
			}
			if stored := testbench.Call(t, b.Owner, api.Status, core.None{}).Tasks.Todo + testbench.Call(t, b.Owner, api.VersionList, core.None{}).Total; stored != 0 {
				t.Errorf("%d tasks and versions were stored, want none", stored)
			}
		})
	}
}
