package api

import "wb/core"

// Agents, crews and skills.
var (
	AgentList        = Endpoint[core.None, core.List[core.Agent]]{"GET", "/agents", "List the hosts and defined agents, with the caller's sticky sessions"}
	DefinitionList   = Endpoint[core.DefinitionList, core.List[core.Definition]]{"GET", "/definitions", "List agents, crews and skills"}
	DefinitionCreate = Endpoint[core.DefinitionCreate, core.Definition]{"POST", "/definitions", "Create an agent, a crew or a skill"}
	DefinitionShow   = Endpoint[core.DefinitionRef, core.Definition]{"GET", "/definitions/{id}", "Show a definition with its files"}
	DefinitionEdit   = Endpoint[core.DefinitionEdit, core.Definition]{"PATCH", "/definitions/{id}", "Change a definition's files"}
	DefinitionDelete = Endpoint[core.DefinitionDelete, core.Definition]{"POST", "/definitions/{id}/delete", "Delete a definition"}
	DefinitionShare  = Endpoint[core.DefinitionShare, core.None]{"PUT", "/bridge/definitions", "Share the calling bridge's definitions"}
	CrewUp           = Endpoint[core.CrewUp, core.Crew]{"POST", "/crews/{id}/up", "Start a crew's members that are not running"}
)

// Dispatches.
var (
	DispatchList   = Endpoint[core.DispatchList, core.List[core.Dispatch]]{"GET", "/dispatches", "List dispatches"}
	DispatchAdd    = Endpoint[core.DispatchAdd, core.Dispatch]{"POST", "/dispatches", "Hand work to an agent"}
	DispatchShow   = Endpoint[core.Ref, core.Dispatch]{"GET", "/dispatches/{id}", "Show a dispatch"}
	DispatchCancel = Endpoint[core.Ref, core.Dispatch]{"POST", "/dispatches/{id}/cancel", "Cancel a dispatch"}
)
