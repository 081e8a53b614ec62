package core

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func (tx *tx) advanceTalk(p *Pipeline) (started bool, _ error) {
	if p.firstStep(StepRunning) != nil {
		return false, nil
	}
	if turn := p.firstStep(StepFailed, StepUnknown); turn != nil {
		return false, tx.endPipeline(p, PipelineFailed, "the turn of "+turn.Agent+" "+verdict(turn.Status, turn.Why))
	}
	reason, err := tx.stopReason(p)
	if err == nil && reason != "" {
		p.Talk.StopReason = reason
		return false, tx.endPipeline(p, PipelineCompleted, "")
	}
	var speaker string
	if err == nil {
		speaker, err = tx.nextSpeaker(p)
	}
	if isRefusal(err) {
		return false, tx.endPipeline(p, PipelineFailed, err.Error())
	}
	if err != nil || p.Status == PipelinePaused {
		return false, err
	}
	turn := PipelineStep{Number: len(p.Steps) + 1, Agent: speaker, TimeoutSeconds: p.Talk.TurnTimeoutSeconds}
	if last := p.lastTurnOf(speaker, turn.Number); last != nil {
		turn.SessionID = last.SessionID
	}
	p.Steps = append(p.Steps, turn)
	return true, tx.startStep(p, &p.Steps[len(p.Steps)-1])
}

// turns gives the steps in which an agent speaks.
func (p *Pipeline) turns() []PipelineStep {
	return slices.DeleteFunc(slices.Clone(p.Steps), func(s PipelineStep) bool { return s.Injected })
}

// lastTurnOf gives the latest turn before some step that the speaker's present session took, or nil.
func (p *Pipeline) lastTurnOf(speaker string, before int) *PipelineStep {
	for i, step := range slices.Backward(p.Steps[:before-1]) {
		if step.Agent == speaker && !step.Injected && !step.Reused {
			return &p.Steps[i]
		}
	}
	return nil
}

func (p *Pipeline) interject(by Stamp, text string) error {
	if len(p.Steps)-len(p.turns()) >= maxTalkTurns {
		return Errorf(TooLarge, "a conversation takes at most %d injected turns", maxTalkTurns)
	}
	p.Steps = append(p.Steps, PipelineStep{
		Number: len(p.Steps) + 1, Status: StepCompleted, Agent: by.By, Prompt: text, Injected: true, StartedAt: by.At, EndedAt: by.At,
	})
	return nil
}

// stopReason says why a conversation is over, if it is. Only the turn limit ends one that has
// injected words which nobody has heard, or that a rerun has just taken up.
func (tx *tx) stopReason(p *Pipeline) (Stop, error) {
	var reason Stop
	if p.Talk.Turns >= p.Talk.MaxTurns {
		reason = StopMaxTurns
	}
	passes := 0
	for i, step := range slices.Backward(p.Steps) {
		if step.Injected || step.Reused {
			break
		}
		said, err := tx.resultOf(step)
		if err != nil {
			return "", err
		}
		said = strings.ToUpper(said)
		for _, stop := range []Stop{StopDone, StopConsensus} {
			if i == len(p.Steps)-1 && p.Talk.stopsAt(stop) && strings.Contains(said, "STATUS: "+string(stop)) {
				return stop, nil
			}
		}
		if !p.Talk.stopsAt(StopNoProgress) || !slices.Contains([]string{"", "PASS", "NOTHING TO ADD"}, strings.Trim(said, " \t\r\n.。")) {
			break
		}
		if passes++; passes == p.Talk.NoProgressThreshold {
			return StopNoProgress, nil
		}
	}
	return reason, nil
}

func (t *Talk) stopsAt(stop Stop) bool { return slices.Contains(t.StopConditions, stop) }

// nextSpeaker is the one whom injected words or else the last turn mention, or else the next in line.
// Nobody answers themselves.
func (tx *tx) nextSpeaker(p *Pipeline) (string, error) {
	speakers := p.Talk.Participants
	for _, step := range slices.Backward(p.Steps) {
		said, err := tx.resultOf(step)
		if err != nil {
			return "", err
		}
		if named := p.Talk.mentioned(said); named != "" && (step.Injected || named != step.Agent) {
			return named, nil
		}
		if !step.Injected {
			return speakers[(p.Talk.speaker(step.Agent)+1)%len(speakers)].Name, nil
		}
	}
	return speakers[0].Name, nil
}

// mentioned gives the participant that the first @name in text stands for, if any. Chinese text
// may follow a name with no space.
func (t *Talk) mentioned(text string) (named string) {
	for _, after := range strings.Split(text, "@")[1:] {
		if first, _ := utf8.DecodeRuneInString(after); !unicode.IsLetter(first) && !unicode.IsDigit(first) {
			continue
		}
		for _, speaker := range t.Participants {
			n := len(speaker.Name)
			if n <= len(named) || n > len(after) || !strings.EqualFold(after[:n], speaker.Name) {
				continue
			}
			if next, _ := utf8.DecodeRuneInString(after[n:]); next > unicode.MaxASCII || (next != '_' && !unicode.IsLetter(next) && !unicode.IsDigit(next)) {
				named = speaker.Name
			}
		}
		break
	}
	return named
}

// turnPrompt holds every turn that the speaker's session has not seen, after the briefing if it is new.
func (tx *tx) turnPrompt(p *Pipeline, turn *PipelineStep) (string, error) {
	var parts []string
	unseen := p.Steps[:turn.Number-1]
	if last := p.lastTurnOf(turn.Agent, turn.Number); last != nil {
		unseen = unseen[last.Number:]
	} else {
		parts = append(parts, p.briefing(turn.Agent))
	}
	for _, step := range unseen {
		said, err := tx.resultOf(step)
		if err != nil {
			return "", err
		}
		parts = append(parts, quoteTurn(speakerName(step.Agent), said))
	}
	return strings.Join(parts, "\n\n"), nil
}

// quoteTurn indents all lines but the first, so that none can pass for another's turn.
func quoteTurn(speaker, said string) string {
	return "[" + speaker + "]: " + strings.NewReplacer("\r\n", "\n  ", "\r", "\n  ", "\n", "\n  ").Replace(strings.TrimSpace(said))
}

func speakerName(author string) string {
	if isPerson(author) {
		return "the person"
	}
	return author
}

// briefing opens a speaker's first prompt, in Chinese if the topic is.
func (p *Pipeline) briefing(speaker string) string {
	talk, language := p.Talk, 0
	if strings.ContainsFunc(talk.Topic, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		language = 1
	}
	var lines, roster []string
	say := func(wanted bool, formats [2]string, args ...any) {
		if wanted {
			lines = append(lines, fmt.Sprintf(formats[language], args...))
		}
	}
	for _, participant := range talk.Participants {
		roster = append(roster, participant.Name)
	}
	say(true, [2]string{"You are %s, in a conversation among these agents: %s.", "你是 %s，正在与这些智能体对话：%s。"}, speaker, strings.Join(roster, ", "))
	say(true, [2]string{"Topic: %s", "话题：%s"}, talk.Topic)
	say(p.Directory != "", [2]string{"You all work in %s.", "大家共用目录 %s。"}, p.Directory)
	say(talk.InitialContext != "", [2]string{"Background: %s", "背景：%s"}, talk.InitialContext)
	if !talk.NoRules {
		say(true, [2]string{
			"Your reply is your turn, and the others get it. Keep it short and add something new. To choose who speaks next, write @ and their name.",
			"你的回复就是你的发言，其他人都会收到。请简短，并提出新的内容。要指定下一位发言者，写 @ 加其名字。",
		})
		say(talk.stopsAt(StopNoProgress), [2]string{"If you have nothing to add, reply only PASS.", "如果没有要补充的，只回复 PASS。"})
		say(talk.stopsAt(StopDone), [2]string{"When the work is finished, end with STATUS: DONE.", "工作完成时，以 STATUS: DONE 结尾。"})
		say(talk.stopsAt(StopConsensus), [2]string{"When you all agree, end with STATUS: CONSENSUS.", "大家意见一致时，以 STATUS: CONSENSUS 结尾。"})
	}
	return strings.Join(lines, "\n")
}
