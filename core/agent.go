package core

import "strings"

// Agent is something that a session can be started from: a bridge's host, or a defined agent.
type Agent struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Host        string `json:"host"`
	Bridge      string `json:"bridge"`
	// Defined says that it comes from an AGENT.md, and is not a bare host.
	Defined bool `json:"defined"`
}

// agents lists what can be started now or when its bridge is back.
func (tx *tx) agents() ([]Agent, error) {
	bridges, err := tx.Bridges.List()
	agents := []Agent{}
	for _, bridge := range bridges {
		for _, host := range bridge.Hosts {
			if host.Available {
				agents = append(agents, Agent{Name: host.Name, Description: strings.TrimSpace(host.Name + " " + host.Version), Host: host.Name, Bridge: bridge.ID})
			}
		}
	}
	return agents, err
}

// agentStart asks for a new managed session of an agent. Role is executor if empty.
type agentStart struct{ Agent, Name, Role, Directory string }

// startAgent adds the session. Its conversation is made with its first message.
func (tx *tx) startAgent(in agentStart) (*Session, error) {
	session := &Session{Mode: ModeManaged, Host: strings.ToLower(strings.TrimSpace(in.Agent))}
	var err error
	if session.Bridge, err = tx.bridgeFor(session.Host, ""); err != nil {
		return nil, err
	}
	if in.Role == "" {
		in.Role = string(RoleExecutor)
	}
	if err := tx.addSession(session, in.Name, in.Role, in.Directory); err != nil {
		return nil, err
	}
	return tx.session(session.ID)
}
