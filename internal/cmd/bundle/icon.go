package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/cmplx"
	"regexp"
	"strconv"

	"github.com/inkling/inkling/wasm/message"
)

// The icon is a white stroke on a rounded square. These are its measures in icon.svg.
const (
	iconSide   = 32
	iconCorner = 8
	iconPen    = 3.4
)

var (
	iconColour = color.NRGBA{0x4f, 0x46, 0xe5, 0xff}
	iconPath   = regexp.MustCompile(` d="M[-. \d]+c[-. \d]+"`)
	pathNumber = regexp.MustCompile(`-?\d*\.?\d+`)
)

// addIcons adds the icon, and the PNG forms that an installed app needs.
func addIcons(site *site, svg []byte) (message.Icons, error) {
	stroke := strokeOf(svg)
	if stroke == nil {
		return message.Icons{}, errors.New("the path in icon.svg must be one M and one c")
	}
	add := func(name string, pixels int, corner float64) string {
		var file bytes.Buffer
		site.err = errors.Join(site.err, png.Encode(&file, drawIcon(stroke, pixels, corner)))
		return site.add(name, file.Bytes())
	}
	return message.Icons{
		Vector: site.add("icon.svg", svg),
		Small:  add("icon-192.png", 192, iconCorner), Large: add("icon-512.png", 512, iconCorner), Square: add("icon-square.png", 512, 0),
	}, nil
}

// strokeOf returns points along the path's cubic curves.
func strokeOf(svg []byte) (stroke []complex128) {
	var points []complex128
	for numbers := pathNumber.FindAll(iconPath.Find(svg), -1); len(numbers) >= 2; numbers = numbers[2:] {
		x, _ := strconv.ParseFloat(string(numbers[0]), 64) // the pattern matches only numbers
		y, _ := strconv.ParseFloat(string(numbers[1]), 64)
		points = append(points, complex(x, y))
	}
	const steps = 48
	for ; len(points) >= 4; points = points[3:] {
		for step := range steps + 1 {
			t := complex(float64(step)/steps, 0)
			stroke = append(stroke, points[0]+3*(1-t)*(1-t)*t*points[1]+3*(1-t)*t*t*points[2]+t*t*t*points[3])
		}
		points[3] += points[0]
	}
	return stroke
}

func drawIcon(stroke []complex128, pixels int, corner float64) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, pixels, pixels))
	scale := float64(pixels) / iconSide
	// cover is how much of a pixel a shape takes, whose edge lies that far beyond the pixel's middle.
	cover := func(beyond float64) float64 { return min(max(beyond*scale+0.5, 0), 1) }
	pastCorner := func(at float64) float64 { return max(math.Abs(at-iconSide/2)-(iconSide/2-corner), 0) }
	for i := range pixels * pixels {
		x, y := (float64(i%pixels)+0.5)/scale, (float64(i/pixels)+0.5)/scale
		nearest := math.Inf(1)
		for _, point := range stroke {
			nearest = min(nearest, cmplx.Abs(point-complex(x, y)))
		}
		whiten := func(value uint8) uint8 { return value + uint8(cover(iconPen/2-nearest)*float64(255-value)) }
		pixel := color.NRGBA{whiten(iconColour.R), whiten(iconColour.G), whiten(iconColour.B), 255}
		if corner > 0 {
			pixel.A = uint8(255 * cover(corner-math.Hypot(pastCorner(x), pastCorner(y))))
		}
		picture.SetNRGBA(i%pixels, i/pixels, pixel)
	}
	return picture
}
