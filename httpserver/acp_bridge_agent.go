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

func (a acpRoutes) agents(c *gin.Context) ([]core.Agent, error) {
	list, err := a.workbench.Definitions.Agents(c.Request.Context(), actorOf(c), core.None{})
	return list.Items, err
}

func (a acpRoutes) listAgents(c *gin.Context) error {
	known, err := a.agents(c)
	if err != nil {
		return err
	}
	agents := []acpwire.Agent{}
	for _, agent := range known {
		agents = append(agents, acpwire.AgentOf(agent))
	}
	c.JSON(http.StatusOK, gin.H{"agents": agents})
	return nil
}

func (a acpRoutes) showAgent(c *gin.Context) error {
	known, err := a.agents(c)
	if err != nil {
		return err
	}
	for _, agent := range known {
		if strings.EqualFold(agent.ID, c.Param("id")) {
			c.JSON(http.StatusOK, acpwire.AgentOf(agent))
			return nil
		}
	}
	return core.Errorf(core.NotFound, "there is no agent %.64q; see /agents", c.Param("id"))
}

func (a acpRoutes) agentHealth(c *gin.Context) error {
	known, err := a.agents(c)
	if err != nil {
		return err
	}
	status, err := a.workbench.Views.Status(c.Request.Context(), actorOf(c), core.None{})
	if err != nil {
		return err
	}
	agents := []gin.H{}
	for _, agent := range known {
		sessions, alive, online := []gin.H{}, 0, agent.Status == core.BridgeOnline
		for _, sticky := range agent.StickySessions {
			sessions = append(sessions, gin.H{"session_id": sticky.Key, "alive": online, "idle": int(time.Since(sticky.UsedAt).Seconds())})
		}
		if online {
			alive = len(sessions)
		}
		// The mode acp is the one in which an agent keeps a conversation.
		agents = append(agents, gin.H{"name": agent.ID, "mode": "acp", "alive_sessions": alive, "healthy": online, "sessions": sessions})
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
