// This file keeps the go command out of node_modules.
module peers

go 1.27.3
