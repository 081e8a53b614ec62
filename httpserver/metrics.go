package httpserver

import (
	"fmt"
	"net/http"

	"github.com/gin-gonic/gin"

	"wb/core"
)

// metrics writes Prometheus's text format. Label values are names, which need no escaping.
func (s *server) metrics(c *gin.Context) {
	metrics, err := s.workbench.Views.Metrics(c.Request.Context(), actorOf(c), core.None{})
	if err != nil {
		s.refuse(c, err)
		return
	}
	var text []byte
	for i, m := range metrics {
		if i == 0 || metrics[i-1].Name != m.Name {
			text = fmt.Appendf(text, "# HELP wb_%s %s\n# TYPE wb_%[1]s %[3]s\n", m.Name, m.Help, map[bool]string{true: "counter", false: "gauge"}[m.Counter])
		}
		if m.Label == "" {
			text = fmt.Appendf(text, "wb_%s %d\n", m.Name, m.Number)
		} else {
			text = fmt.Appendf(text, "wb_%s{%s=\"%s\"} %d\n", m.Name, m.Label, m.Value, m.Number)
		}
	}
	c.Data(http.StatusOK, "text/plain; version=0.0.4; charset=utf-8", text)
}
