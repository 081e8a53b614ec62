package core

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// Agent is something that a session can be started from: a bridge's host, or a defined agent.
type Agent struct {
	// ID is its name, and Status its bridge's.
	ID          string       `json:"id"`
	Status      BridgeStatus `json:"status" enum:"online,offline"`
	Description string       `json:"description"`
	Host        string       `json:"host"`
	Bridge      string       `json:"bridge"`
	// Defined says that it comes from an AGENT.md, and is not a bare host.
	Defined bool `json:"defined"`
	// StickySessions are the caller's own conversations with it.
	StickySessions []StickySession `json:"sticky_sessions,omitempty"`
}

// Agents lists what can be started: the hosts, then the defined agents.
func (s DefinitionService) Agents(ctx context.Context, actor Actor, _ None) (List[Agent], error) {
	return read(ctx, s.engine, actor, mayRead, "list agents", func(tx *tx) (List[Agent], error) {
		agents, err := tx.agents()
		if err != nil {
			return List[Agent]{}, err
		}
		_, stickies, err := tx.ownStickies()
		for _, sticky := range stickies {
			if i := slices.IndexFunc(agents, func(a Agent) bool { return strings.EqualFold(a.ID, sticky.Agent) }); i >= 0 {
				agents[i].StickySessions = append(agents[i].StickySessions, sticky)
			}
		}
		return sequenced(tx, wholeList(agents), err)
	})
}

// agents lists, once for each name, what can be started now or when its bridge is back.
func (tx *tx) agents() ([]Agent, error) {
	bridges, err := tx.bridgesOnlineFirst()
	if err != nil {
		return nil, err
	}
	agents, byID := []Agent{}, map[string]*Bridge{}
	add := func(agent Agent, host Host) {
		if host.Available && !slices.ContainsFunc(agents, func(a Agent) bool { return strings.EqualFold(a.ID, agent.ID) }) {
			agent.Host, agent.Status = host.Name, byID[agent.Bridge].Status
			agents = append(agents, agent)
		}
	}
	for i, bridge := range bridges {
		byID[bridge.ID] = &bridges[i]
		for _, host := range bridge.Hosts {
			add(Agent{ID: host.Name, Description: strings.TrimSpace(host.Name + " " + host.Version), Bridge: bridge.ID}, host)
		}
	}
	definitions, err := tx.definitions()
	for _, d := range definitions {
		if bridge := byID[d.Bridge]; d.Kind == DefinitionAgent && d.Status == DefinitionOK {
			add(Agent{ID: d.Name, Description: d.Description, Bridge: d.Bridge, Defined: true}, bridge.host(cmp.Or(d.Host, bridge.usualHost())))
		}
	}
	return agents, err
}

// usualHost is the host of an agent that names none: the first that is not known to be logged out.
func (b *Bridge) usualHost() string {
	var loggedOut string
	for _, host := range b.Hosts {
		switch {
		case !host.Available:
		case host.LoggedIn == nil || *host.LoggedIn:
			return host.Name
		default:
			loggedOut = cmp.Or(loggedOut, host.Name)
		}
	}
	return loggedOut
}

// recipe is how the sessions of an agent are made. Its Name is the one that they take if it is free.
type recipe struct {
	Persona
	// agent is the definition's name, or empty for a bare host.
	agent, bridge string
}

// findAgent reads the name of a host, of a defined agent, or of a crew's member as crew/member.
func (tx *tx) findAgent(name, bridge string) (recipe, error) {
	name = strings.TrimSpace(name)
	bridges, err := tx.Bridges.List()
	if err != nil {
		return recipe{}, err
	}
	if host := strings.ToLower(name); len(bridges) == 0 || slices.ContainsFunc(bridges, func(b Bridge) bool { return b.knowsHost(host) }) {
		return recipe{Persona: Persona{Name: host, Host: host}, bridge: bridge}, nil
	}
	id := "agent:" + name
	crew, memberName, isMember := strings.Cut(name, "/")
	if isMember {
		id = "crew:" + crew
	}
	d, err := tx.findDefinition(DefinitionRef{ID: id}, bridge)
	if CodeOf(err) == NotFound {
		return recipe{}, tx.unknownAgent(name)
	}
	if err != nil {
		return recipe{}, err
	}
	if err := d.requireSound(); err != nil || !isMember {
		return recipe{Persona: d.Persona, agent: d.Name, bridge: d.Bridge}, err
	}
	for _, member := range d.Members {
		if strings.EqualFold(member.Name, memberName) {
			return d.recipeOf(member), nil
		}
	}
	return recipe{}, Errorf(NotFound, "the crew %s has no member %q; see `wb crew show %[1]s`", d.Name, clip(memberName, maxNameChars))
}

func (d *Definition) recipeOf(member CrewMember) recipe {
	member.Host = cmp.Or(member.Host, d.Host)
	return recipe{Persona: member.Persona, agent: d.memberName(member), bridge: d.Bridge}
}

func (tx *tx) unknownAgent(name string) error {
	agents, err := tx.agents()
	names := make([]string, len(agents))
	for i, agent := range agents {
		names[i] = agent.ID
	}
	return cmp.Or(err, Errorf(NotFound, "there is no agent named %q; the hosts and defined agents are: %s", clip(name, maxNameChars), orNone(strings.Join(names, ", "))))
}

// agentStart asks for a new executor of an agent. Name is the agent's if empty.
type agentStart struct{ Agent, Name, Directory string }

// startAgent adds the session. Its conversation is made with its first message.
func (tx *tx) startAgent(in agentStart) (*Session, error) {
	r, err := tx.findAgent(in.Agent, "")
	if err != nil {
		return nil, err
	}
	return tx.addManaged(r, SessionNew{Name: in.Name, Role: string(RoleExecutor), Directory: in.Directory})
}

// bridgeOfAgent gives the bridge on which a session of the agent would start.
func (tx *tx) bridgeOfAgent(name string) (string, error) {
	r, err := tx.findAgent(name, "")
	if err != nil || r.Host == "" && r.agent != "" {
		return r.bridge, err
	}
	return tx.bridgeFor(r.Host, r.bridge)
}

// addManaged adds a managed session. What is asked for wins over what the recipe says.
func (tx *tx) addManaged(r recipe, in SessionNew) (*Session, error) {
	session := &Session{Mode: ModeManaged, Agent: r.agent, Guest: in.Guest, Host: cmp.Or(strings.ToLower(strings.TrimSpace(in.Host)), r.Host)}
	if r.Host != "" && r.Host != session.Host {
		r.Model, r.Effort = "", "" // They were another host's.
	}
	bridges, err := tx.Bridges.List()
	if i := slices.IndexFunc(bridges, func(b Bridge) bool { return b.ID == r.bridge }); i >= 0 && session.Host == "" && r.agent != "" {
		if session.Host = bridges[i].usualHost(); session.Host == "" {
			return nil, Errorf(Unsupported, "bridge %s has no agent program to run %s on; see `wb session hosts`", r.bridge, r.agent)
		}
	}
	if err == nil {
		session.Bridge, err = tx.bridgeFor(session.Host, r.bridge)
	}
	if err == nil {
		err = tx.chooseModel(session, nonBlank(cmp.Or(strings.TrimSpace(in.Model), r.Model)), nonBlank(cmp.Or(strings.TrimSpace(in.Effort), r.Effort)))
	}
	if err == nil && r.Name != "" {
		in.Name, err = tx.nameOr(in.Name, r.Name)
	}
	if err == nil {
		err = tx.addSession(session, in.Name, cmp.Or(strings.TrimSpace(in.Role), string(r.Role)), in.Directory)
	}
	if err != nil {
		return nil, err
	}
	return tx.session(session.ID)
}
