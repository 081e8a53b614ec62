package main

import "wb/httpserver"

func (s server) acpBridge() httpserver.ACPBridge { return httpserver.ACPBridge{} }
