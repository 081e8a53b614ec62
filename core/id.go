package core

import (
	"strconv"
	"strings"
)

// TaskID is written T-12. Inputs carry ids as text, as they were typed.
type TaskID int64

// SessionID is written S-3.
type SessionID int64

// MessageID is written M-40.
type MessageID int64

func (id TaskID) String() string    { return formatID("T", id) }
func (id SessionID) String() string { return formatID("S", id) }
func (id MessageID) String() string { return formatID("M", id) }

// MarshalText writes the id with its prefix.
func (id TaskID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// MarshalText writes the id with its prefix.
func (id SessionID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// MarshalText writes the id with its prefix.
func (id MessageID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads T-12, t-12 or 12.
func (id *TaskID) UnmarshalText(text []byte) (err error) {
	*id, err = parseTaskID(string(text))
	return err
}

// UnmarshalText reads S-3, s-3 or 3.
func (id *SessionID) UnmarshalText(text []byte) (err error) {
	*id, err = parseSessionID(string(text))
	return err
}

// UnmarshalText reads M-40, m-40 or 40.
func (id *MessageID) UnmarshalText(text []byte) (err error) {
	*id, err = parseMessageID(string(text))
	return err
}

func parseTaskID(text string) (TaskID, error)       { return parseID[TaskID]("task", "T", text) }
func parseSessionID(text string) (SessionID, error) { return parseID[SessionID]("session", "S", text) }
func parseMessageID(text string) (MessageID, error) { return parseID[MessageID]("message", "M", text) }

// NoticeID is written N-3.
type NoticeID int64

func (id NoticeID) String() string { return formatID("N", id) }

// MarshalText writes the id with its prefix.
func (id NoticeID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads N-3, n-3 or 3.
func (id *NoticeID) UnmarshalText(text []byte) (err error) {
	*id, err = parseNoticeID(string(text))
	return err
}

func parseNoticeID(text string) (NoticeID, error) { return parseID[NoticeID]("notice", "N", text) }

// DecisionID is written D-3.
type DecisionID int64

func (id DecisionID) String() string { return formatID("D", id) }

// MarshalText writes the id with its prefix.
func (id DecisionID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads D-3, d-3 or 3.
func (id *DecisionID) UnmarshalText(text []byte) (err error) {
	*id, err = parseDecisionID(string(text))
	return err
}

func parseDecisionID(text string) (DecisionID, error) {
	return parseID[DecisionID]("decision", "D", text)
}

// IncidentID is written I-3.
type IncidentID int64

func (id IncidentID) String() string { return formatID("I", id) }

// MarshalText writes the id with its prefix.
func (id IncidentID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads I-3, i-3 or 3.
func (id *IncidentID) UnmarshalText(text []byte) (err error) {
	*id, err = parseIncidentID(string(text))
	return err
}

func parseIncidentID(text string) (IncidentID, error) {
	return parseID[IncidentID]("incident", "I", text)
}

func formatID[ID ~int64](prefix string, id ID) string {
	return prefix + "-" + strconv.FormatInt(int64(id), 10)
}

func parseID[ID ~int64](noun, prefix, text string) (ID, error) {
	digits := strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(text)), prefix+"-")
	n, err := strconv.ParseUint(digits, 10, 63)
	if err != nil || n == 0 {
		return 0, Errorf(Invalid, "%q is not the id of any %s; write it as %s-12 or 12", clip(text, 40), noun, prefix)
	}
	return ID(n), nil
}

func joinIDs[ID interface{ String() string }](ids []ID, separator string) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = id.String()
	}
	return strings.Join(names, separator)
}
