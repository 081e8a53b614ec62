package httpserver

import (
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"wb/core"
	"wb/internal/acpwire"
)

func (a acpRoutes) health(c *gin.Context) error {
	status, err := a.workbench.Views.Status(c.Request.Context(), core.Owner(), core.None{})
	if err == nil {
		c.JSON(http.StatusOK, gin.H{"status": "ok", "version": status.Version, "uptime": int(time.Since(status.StartedAt).Seconds())})
	}
	return err
}

func (acpRoutes) ping(c *gin.Context) error {
	c.JSON(http.StatusOK, gin.H{})
	return nil
}

func (a acpRoutes) callees(c *gin.Context) ([]core.Callee, error) {
	list, err := a.workbench.Runs.Callees(c.Request.Context(), actorOf(c), core.None{})
	return list.Items, err
}

func (a acpRoutes) listAgents(c *gin.Context) error {
	callees, err := a.callees(c)
	if err != nil {
		return err
	}
	agents := []acpwire.Agent{}
	for _, callee := range callees {
		agents = append(agents, acpwire.AgentOf(callee.Agent))
	}
	c.JSON(http.StatusOK, gin.H{"agents": agents})
	return nil
}

func (a acpRoutes) showAgent(c *gin.Context) error {
	callees, err := a.callees(c)
	if err != nil {
		return err
	}
	for _, callee := range callees {
		if strings.EqualFold(callee.Name, c.Param("id")) {
			c.JSON(http.StatusOK, acpwire.AgentOf(callee.Agent))
			return nil
		}
	}
	return core.Errorf(core.NotFound, "there is no agent %.64q; see /agents", c.Param("id"))
}

func (a acpRoutes) agentHealth(c *gin.Context) error {
	callees, err := a.callees(c)
	if err != nil {
		return err
	}
	status, err := a.workbench.Views.Status(c.Request.Context(), actorOf(c), core.None{})
	if err != nil {
		return err
	}
	agents := []gin.H{}
	for _, callee := range callees {
		sessions, alive := []gin.H{}, 0
		for _, sticky := range callee.Sessions {
			sessions = append(sessions, gin.H{"session_id": sticky.Key, "alive": callee.Online, "idle": int(time.Since(sticky.UsedAt).Seconds())})
		}
		if callee.Online {
			alive = len(sessions)
		}
		// The mode acp is the one in which an agent keeps a conversation.
		agents = append(agents, gin.H{"name": callee.Name, "mode": "acp", "alive_sessions": alive, "healthy": callee.Online, "sessions": sessions})
	}
	c.JSON(http.StatusOK, gin.H{"version": status.Version, "agents": agents})
	return nil
}

func (a acpRoutes) closeSession(c *gin.Context) error {
	in := core.StickyRef{Agent: c.Param("agent"), Key: c.Param("id")}
	_, err := a.workbench.Runs.End(c.Request.Context(), actorOf(c), in)
	if err == nil {
		c.JSON(http.StatusOK, gin.H{"status": "closed", "agent": in.Agent, "session_id": in.Key})
	}
	return err
}
