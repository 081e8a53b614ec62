package service

import (
	"encoding/xml"
	"slices"
	"testing"
)

func TestThePropertyListKeepsAwkwardPathsWhole(t *testing.T) {
	command := []string{`/Users/R&D <"一">/bin/wb`, "bridge"}
	var list struct {
		Command []string `xml:"dict>array>string"`
		Env     []string `xml:"dict>dict>string"`
	}

	err := xml.Unmarshal([]byte(launchd{Name: "wb-x-bridge", Command: command, Env: []string{"PATH=/a=b:</string>"}, Log: "/l&"}.text()), &list)

	if err != nil || !slices.Equal(list.Command, command) || !slices.Equal(list.Env, []string{"/a=b:</string>"}) {
		t.Errorf("the list holds %+v, %v; want the command and PATH as they were given", list, err)
	}
}
