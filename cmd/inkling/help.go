package main

// Kong prints what Help returns under a command's summary. It keeps indented lines as they are.

func (*siteCommand) Help() string {
	return "Example:\n\n\tinkling site public --model model.safetensors --title \"Class 7b\""
}

func (*trainCommand) Help() string {
	return "A preset is a whole recipe, and any other recipe flag changes one key of it. The default is quick.\n\n" +
		"Examples:\n\n\tinkling train --preset nielsen --epochs 5\n\tinkling train --data train.csv --out model.safetensors"
}

func (*sweepCommand) Help() string {
	return "Example:\n\n\tinkling sweep --preset rashid --vary rate=0.1,0.2,0.4 --plot rate.svg"
}

func (*predictCommand) Help() string {
	return "Example:\n\n\tinkling predict --model model.safetensors --data test.csv --out submission.csv"
}
