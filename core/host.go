package core

import (
	"cmp"
	"slices"
)

// Host is an agent program that a bridge knows how to drive.
type Host struct {
	Name      string `json:"name"`
	Available bool   `json:"available"`
	Version   string `json:"version,omitempty"`
	// Why says what keeps the host from being available, and how to fix that.
	Why string `json:"why,omitempty"`
	// LoggedIn is absent if the host does not tell.
	LoggedIn *bool `json:"logged_in,omitempty"`
	// Abilities is what the installed version can do for a managed session, and Attached for an
	// attached one. What is not listed is unsupported.
	Abilities []Ability `json:"abilities,omitempty"`
	Attached  []Ability `json:"attached,omitempty"`
}

// AbilityName is something that not every host can do.
type AbilityName string

// The abilities. A host can take attached sessions if Attached supports AbilityDeliver.
const (
	AbilityDeliver      AbilityName = "deliver"
	AbilityStream       AbilityName = "stream"
	AbilityStop         AbilityName = "stop"
	AbilityApprovals    AbilityName = "approvals"
	AbilitySteer        AbilityName = "steer"
	AbilityFork         AbilityName = "fork"
	AbilityRewind       AbilityName = "rewind"
	AbilityCompact      AbilityName = "compact"
	AbilityRename       AbilityName = "rename"
	AbilityArchive      AbilityName = "archive"
	AbilityDelete       AbilityName = "delete"
	AbilityOpen         AbilityName = "open"
	AbilityModels       AbilityName = "models"
	AbilityInspect      AbilityName = "inspect"
	AbilityAttachments  AbilityName = "attachments"
	AbilityDiscover     AbilityName = "discover"
	AbilityUsage        AbilityName = "usage"
	AbilityRestartQueue AbilityName = "restart_queue"
)

// Ability says whether a host can do something, and if not, why.
type Ability struct {
	Name      AbilityName `json:"name"`
	Supported bool        `json:"supported"`
	Why       string      `json:"why,omitempty"`
}

func allAbilities() []AbilityName {
	return []AbilityName{
		AbilityStream, AbilityStop, AbilityApprovals, AbilitySteer, AbilityFork, AbilityRewind, AbilityCompact, AbilityRename, AbilityArchive,
		AbilityDelete, AbilityOpen, AbilityModels, AbilityInspect, AbilityAttachments, AbilityDiscover, AbilityUsage, AbilityRestartQueue,
	}
}

// can says whether the host has an ability for a session of some mode.
func (h Host) can(name AbilityName, mode SessionMode) Ability {
	declared, silence := h.Abilities, h.Name+" does not offer it"
	if mode == ModeAttached {
		declared, silence = h.Attached, "the conversation is open in "+h.Name+" itself; do it there"
	}
	ability := Ability{Name: name}
	if i := slices.IndexFunc(declared, func(a Ability) bool { return a.Name == name }); i >= 0 {
		ability = declared[i]
	}
	if !h.Available {
		ability.Supported, ability.Why = false, h.Why
	}
	if !ability.Supported {
		ability.Why = cmp.Or(ability.Why, silence)
	}
	return ability
}

func (b *Bridge) host(name string) Host {
	if i := slices.IndexFunc(b.Hosts, func(h Host) bool { return h.Name == name }); i >= 0 {
		return b.Hosts[i]
	}
	return Host{Name: name, Why: "bridge " + b.ID + " does not know " + name}
}

// hostOf gives a session's host as its bridge last described it.
func (tx *tx) hostOf(session *Session) (Host, error) {
	bridges, err := tx.Bridges.List()
	return session.hostAmong(bridges), err
}

func (s *Session) hostAmong(bridges []Bridge) Host {
	if i := slices.IndexFunc(bridges, func(b Bridge) bool { return b.ID == s.Bridge }); i >= 0 {
		return bridges[i].host(s.Host)
	}
	return Host{Name: s.Host, Why: "no bridge reaches it, and it reads its own inbox"}
}

// require refuses with Unsupported what the host cannot do for a session.
func (h Host) require(name AbilityName, session *Session) error {
	if ability := h.can(name, session.Mode); !ability.Supported {
		return Errorf(Unsupported, "%s is unsupported for %s: %s", name, cmp.Or(session.Name, session.Host), ability.Why)
	}
	return nil
}

func (tx *tx) requireAbility(session *Session, name AbilityName) error {
	host, err := tx.hostOf(session)
	return cmp.Or(err, host.require(name, session))
}
